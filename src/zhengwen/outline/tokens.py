# cython: wraparound=False, initializedcheck=False
"""Words as hash buckets, so that the model needs no vocabulary and no strings are made."""

from __future__ import annotations

from array import array

from zhengwen.outline import cues

BUCKETS = 1 << 18
_MASK = BUCKETS - 1
_CUE_SLOTS = 1 << 11


class Tokens:
    """Collects the buckets of words, and the cues among them, in one growing array."""

    def __init__(self) -> None:
        self.store = array("i", bytes(4 * 4096))
        self.buckets = self.store
        self.count = 0
        self.cues = 0  # of the last call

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
                    self.push(word, _TEXT_CUES)
                if before:
                    self.push(mix(mix(1, before), code), _TEXT_CUES)
                word, before = 0, code
            else:
                before = 0
                code = fold(code)
                if code:
                    word = mix(word, code)
                elif word:
                    self.push(word, _TEXT_CUES)
                    word = 0
            if self.count >= stop:
                return
        if word:
            self.push(word, _TEXT_CUES)

    def add_names(self, names: str, limit: int) -> None:
        """Add the words of class names, split at capitals and at all that is no letter."""
        self.reserve(limit + 1)
        self.cues = 0
        stop = self.count + limit
        word = before = 0
        for character in names:
            code = ord(character)
            is_capital = 65 <= code <= 90
            is_letter = is_capital or 97 <= code <= 122
            if word and (not is_letter or (is_capital and before >= 97)):
                self.push(word, _NAME_CUES)
                word = 0
                if self.count >= stop:
                    return
            if is_letter:
                word = mix(word or 7, code | 32)
            before = code
        if word:
            self.push(word, _NAME_CUES)

    def add_mark(self, family: int, value: int) -> None:
        """Add something that is no word, such as a tag's number."""
        self.reserve(1)
        self.push(mix(mix(3, family), value), _NAME_CUES)

    def push(self, word: int, known: Cues) -> None:
        bucket = (word ^ (word >> 15)) & _MASK
        self.buckets[self.count] = bucket
        self.count += 1
        self.cues |= known.bits[known.slot_of(word)]

    def reserve(self, extra: int) -> None:
        if self.count + extra > len(self.buckets):
            self.store = self.store + array("i", bytes(4 * (len(self.store) + extra)))
            self.buckets = self.store


class Cues:
    """The cue bits of each word, in a hash table small enough to stay in the fastest cache."""

    def __init__(self, vocabulary: dict[int, str], seed: int) -> None:
        self.words = array("i", bytes(4 * _CUE_SLOTS))
        self.bits = array("H", bytes(2 * _CUE_SLOTS))
        for bit, entries in vocabulary.items():
            for entry in entries.split():
                word = 1 if 0x3040 <= ord(entry[0]) <= 0x9FFF else seed
                for character in entry:
                    word = mix(word, ord(character))
                slot = self.slot_of(word)
                self.words[slot] = word
                self.bits[slot] |= bit

    def slot_of(self, word: int) -> int:
        """Where the word is, or else an empty slot."""
        slot = (word >> 8) & (_CUE_SLOTS - 1)
        while self.words[slot] and self.words[slot] != word:
            slot = (slot + 1) & (_CUE_SLOTS - 1)
        return slot


def mix(state: int, code: int) -> int:
    """One step of FNV-1a, kept to 31 bits so that C and Python agree."""
    return ((state ^ code) * 16777619) & 0x7FFFFFFF


def fold(code: int) -> int:
    """A letter in lower case, any digit as 0, and 0 for what is no part of a word."""
    if code < 128:
        if 97 <= code | 32 <= 122:
            return code | 32
        return 48 if 48 <= code <= 57 else 0
    if 0xC0 <= code <= 0xDE or 0x410 <= code <= 0x42F:
        return code + 32
    return code if 0xC0 <= code < 0x2000 or 0xAC00 <= code <= 0xD7AF else 0


_TEXT_CUES = Cues(cues.IN_TEXT, 0)
_NAME_CUES = Cues(cues.IN_NAMES, 7)
