"""What a class, an id or a role means. Words count only when whole: `navy` is no `nav`."""

from __future__ import annotations

from zhengwen.vocabulary import bylines, markup, parts, pictures, records
from zhengwen.vocabulary.lexicon import NAME_SEED, Lexicon, mix

LONGEST = 400  # characters; a longer list holds styles or a post's topics
_SEED = NAME_SEED
# `has-sidebar` and `tag-comments` describe something other than their element.
_MODIFIERS = Lexicon({1: "has with without no is tag category"}, NAME_SEED)
_WORDS = Lexicon(
    parts.IN_NAMES | bylines.IN_NAMES | pictures.IN_NAMES | markup.IN_NAMES | records.IN_NAMES,
    _SEED,
)
_CLASSES = Lexicon(markup.CLASSES, NAME_SEED)


def cues_of(names: str) -> int:
    """The bits of the words in some names, which part at capitals and at all that is no letter."""
    cues = of_name = word = before = words = 0
    is_void = False
    for character in names[:LONGEST]:
        code = ord(character)
        is_capital = 65 <= code <= 90
        is_letter = is_capital or 97 <= code <= 122
        if word and (not is_letter or (is_capital and before >= 97)):
            of_name |= _WORDS.bits_of(word)
            if not words and code == 45 and _MODIFIERS.bits_of(word):
                is_void = True
            words += 1
            word = 0
        if is_letter:
            word = mix(word or _SEED, code | 32)
        elif code <= 32:
            if not is_void:
                cues |= of_name
            of_name = words = 0
            is_void = False
        elif code == 91 or code == 58:
            is_void = True  # `md:top-0` and `[&_a]:text` are styles
        before = code
    if word:
        of_name |= _WORDS.bits_of(word)
    return cues if is_void else cues | of_name


def hints_of(classes: str) -> int:
    """The bits of `markup.CLASSES`, where only a whole class name counts."""
    hints = name = 0
    for character in classes:
        code = ord(character)
        if code > 32:
            name = mix(name or _SEED, code)
        elif name:
            hints |= _CLASSES.bits_of(name)
            name = 0
    return hints | _CLASSES.bits_of(name) if name else hints
