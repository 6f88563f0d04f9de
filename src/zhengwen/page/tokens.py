# cython: wraparound=False, initializedcheck=False
"""Words as hash buckets, so that the model needs no vocabulary and no strings are made."""

from __future__ import annotations

from array import array

from zhengwen.vocabulary import parts
from zhengwen.vocabulary.lexicon import Lexicon, mix

BUCKETS = 1 << 18
_MASK = BUCKETS - 1
_TEXT_CUES = Lexicon(parts.IN_TEXT, 0)


class Tokens:
    """Collects the buckets of words, and the cues among them, in one growing array."""

    def __init__(self) -> None:
        self.buckets = self.store = array("i", [0]) * 512
        self.count = 0
        self.cues = 0  # of the last text

    def add_text(self, text: str, limit: int) -> None:
        """Add the first words, in lower case. Chinese and Japanese give pairs of characters."""
        self.reserve(limit + 1)
        self.cues = 0
        stop = self.count + limit
        word = before = 0
        for character in text:
            code = ord(character)
            if 0x3040 <= code <= 0x9FFF:
                if word:
                    self.push_word(word)
                if before:
                    self.push_word(mix(mix(1, before), code))
                word, before = 0, code
            else:
                before = 0
                code = fold(code)
                if code:
                    word = mix(word, code)
                elif word:
                    self.push_word(word)
                    word = 0
            if self.count >= stop:
                return
        if word:
            self.push_word(word)

    def add_names(self, names: str, limit: int) -> None:
        """Add the words of class names, split at capitals and at all that is no letter."""
        self.reserve(limit + 1)
        stop = self.count + limit
        word = before = 0
        for character in names:
            code = ord(character)
            is_capital = 65 <= code <= 90
            is_letter = is_capital or 97 <= code <= 122
            if word and (not is_letter or (is_capital and before >= 97)):
                self.push(word)
                word = 0
                if self.count >= stop:
                    return
            if is_letter:
                word = mix(word or 7, code | 32)
            before = code
        if word:
            self.push(word)

    def add_mark(self, family: int, value: int) -> None:
        """Add something that is no word, such as a tag's number."""
        self.reserve(1)
        self.push(mix(mix(3, family), value))

    def push_word(self, word: int) -> None:
        self.push(word)
        self.cues |= _TEXT_CUES.bits_of(word)

    def push(self, word: int) -> None:
        self.buckets[self.count] = (word ^ (word >> 15)) & _MASK
        self.count += 1

    def reserve(self, extra: int) -> None:
        if self.count + extra > len(self.buckets):
            self.buckets = self.store = self.store + array("i", [0]) * (3 * self.count + extra)


def fold(code: int) -> int:
    """A letter in lower case, any digit as 0, and 0 for what is no part of a word."""
    if code < 128:
        if 97 <= code | 32 <= 122:
            return code | 32
        return 48 if 48 <= code <= 57 else 0
    if 0xC0 <= code <= 0xDE or 0x410 <= code <= 0x42F:
        return code + 32
    return code if 0xC0 <= code < 0x2000 or 0xAC00 <= code <= 0xD7AF else 0
