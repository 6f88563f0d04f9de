"""The look of a block's text: its punctuation, digits and capitals."""

from __future__ import annotations

from zhengwen.page.model import Block

SAMPLE = 400  # characters; the rest of a long paragraph looks the same
PROSE_LENGTH = 60.0

# Kinds of character, ordered so that one threshold parts sentence ends from the rest.
OTHER, SPACE, SEPARATOR, DIGIT, CAPITAL, LETTER, WIDE = range(7)
OPENER, ELLIPSIS, CLOSER, COLON, COMMA, QUOTE, QUESTION, STOP = range(7, 15)


def kind_of(character: str) -> int:
    code = ord(character)
    if 97 <= code <= 122:
        return LETTER
    if code == 32:
        return SPACE
    if 48 <= code <= 57:
        return DIGIT
    if 0x3040 <= code <= 0x9FFF:
        return WIDE
    if character in ".。．।۔":
        return STOP
    if character in ",，、;；،":
        return COMMA
    if character in "?!？！؟":
        return QUESTION
    if character in ":：":
        return COLON
    if character in "\"'“”‘’«»„「」":
        return QUOTE
    if character in "|｜丨·•/>›→-–—©":
        return SEPARATOR
    if character in "([（【《":
        return OPENER
    if character in ")]）】》":
        return CLOSER
    if character in "…⋯":
        return ELLIPSIS
    if character.isupper():
        return CAPITAL
    return LETTER if character.isalpha() else OTHER


def in_any_script(kind: int) -> int:
    """A kind of character, with all letters as one."""
    return LETTER if CAPITAL <= kind <= WIDE else kind


def read_spelling(block: Block, text: str) -> None:
    seen = digits = capitals = wide = run = number = 0
    for character in text:
        kind = kind_of(character)
        seen += 1
        if kind == DIGIT:
            digits += 1
            run += 1
            number = (number * 10 + ord(character) - 48) % 10000
            if run == 4 and 1990 <= number <= 2049:
                block.has_year = True
        else:
            run = 0
            if kind == CAPITAL:
                capitals += 1
            elif kind == WIDE:
                wide += 1
            elif kind >= QUESTION:
                block.stops += 1
            elif kind == COMMA:
                block.commas += 1
            elif kind == SEPARATOR:
                block.separators += 1
            elif kind == COLON and not block.colon_at:
                block.colon_at = seen
        if seen == SAMPLE:
            break
    block.digits = digits / seen
    block.capitals = capitals / seen
    block.wide = wide / seen
    block.opening = kind_of(text[0])
    block.ending = ELLIPSIS if text.endswith("...") else kind_of(text[len(text) - 1])
    block.ends_sentence = block.ending >= QUOTE
    unlinked = block.length - block.link_length
    if unlinked > block.link_length and (unlinked >= PROSE_LENGTH or block.ending == STOP):
        block.prose = unlinked
