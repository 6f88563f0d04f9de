# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Looks for many word stems at once, in one pass over a text (Aho and Corasick's automaton)."""

from __future__ import annotations

from array import array
from collections.abc import Mapping

_CHARACTERS = 0x10000


class Scanner:
    """Case does not count. In a stem, "0" is any digit and "_" is the edge of a word.

    An edge is a character that no stem has, or the seam in "camelCase". `vocabulary` lists the
    stems that set each bit.
    """

    def __init__(self, vocabulary: Mapping[int, str]) -> None:
        stems = [(stem, bit) for bit, listed in vocabulary.items() for stem in listed.split()]
        alphabet = sorted({*"".join(dict(stems)), *"abcdefghijklmnopqrstuvwxyz"} - {"_"})
        self.width = len(alphabet) + 1
        self.symbols = array("B", bytes(_CHARACTERS))
        for symbol, letter in enumerate(alphabet, 1):
            for variant in "0123456789" if letter == "0" else (letter, letter.upper()):
                self.symbols[ord(variant)] = symbol
        children: list[dict[int, int]] = [{}]
        sets = [0]
        for stem, bit in stems:
            state = 0
            for letter in stem:
                state = children[state].setdefault(self.symbols[ord(letter)], len(children))
                if state == len(children):
                    children.append({})
                    sets.append(0)
            sets[state] |= bit
        # Each state behaves as its longest proper suffix does, but for its own children.
        rows = [[0] * self.width] * len(children)
        waiting = [(0, 0)]
        for state, suffix in waiting:
            inherited = rows[suffix]
            rows[state] = row = inherited.copy()
            sets[state] |= sets[suffix]
            for symbol, child in children[state].items():
                waiting.append((child, inherited[symbol]))
                row[symbol] = child
        self.moves = array("H", [state for row in rows for state in row])
        self.sets = array("i", sets)

    def bits(self, text: str, start: int, stop: int) -> int:
        """The bits of all stems in `text[start:stop]`."""
        state = self.moves[0]
        found = 0
        was_lower = False
        for place in range(max(start, 0), min(stop, len(text))):
            code = ord(text[place])
            if was_lower and 65 <= code <= 90:
                state = self.moves[state * self.width]
                found |= self.sets[state]
            was_lower = 97 <= code <= 122
            state = self.moves[
                state * self.width + (self.symbols[code] if code < _CHARACTERS else 0)
            ]
            found |= self.sets[state]
        state = self.moves[state * self.width]
        return found | self.sets[state]

    def ends(self, text: str, stop: int) -> list[int]:
        """Where each stem in `text[:stop]` ends. Here "camelCase" has no seam."""
        state = self.moves[0]
        found = []
        for place in range(min(stop, len(text))):
            code = ord(text[place])
            state = self.moves[
                state * self.width + (self.symbols[code] if code < _CHARACTERS else 0)
            ]
            if self.sets[state]:
                found.append(place + 1)
        return found
