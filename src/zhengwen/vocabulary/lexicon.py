# cython: wraparound=False, initializedcheck=False
"""Words as hashes, so that a page is matched against a vocabulary without making strings."""

from __future__ import annotations

from array import array
from collections.abc import Mapping

_SLOTS = 1 << 12
NAME_SEED = 7


def mix(state: int, code: int) -> int:
    """One step of FNV-1a, kept to 31 bits so that C and Python agree."""
    return ((state ^ code) * 16777619) & 0x7FFFFFFF


class Lexicon:
    """The bits of each word, by the word's hash."""

    def __init__(self, vocabulary: Mapping[int, str], seed: int) -> None:
        self.words = array("i", bytes(4 * _SLOTS))
        self.bits = array("q", bytes(8 * _SLOTS))
        entries = [(bit, entry) for bit, listed in vocabulary.items() for entry in listed.split()]
        assert 2 * len(entries) < _SLOTS, "a crowded table is slow"
        for bit, entry in entries:
            word = 1 if 0x3040 <= ord(entry[0]) <= 0x9FFF else seed
            for character in entry:
                word = mix(word, ord(character))
            slot = self.slot_of(word)
            self.words[slot] = word
            self.bits[slot] |= bit

    def bits_of(self, word: int) -> int:
        slot = self.slot_of(word)
        return self.bits[slot] if self.words[slot] else 0  # spares most words a cache miss

    def slot_of(self, word: int) -> int:
        """Where the word is, or else an empty slot."""
        slot = (word >> 8) & (_SLOTS - 1)
        while self.words[slot] and self.words[slot] != word:
            slot = (slot + 1) & (_SLOTS - 1)
        return slot
