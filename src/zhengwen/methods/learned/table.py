# cython: wraparound=False, initializedcheck=False
"""The feature table: one line of 32-bit numbers for each line of text."""

from __future__ import annotations

from array import array


class Table:
    def __init__(self, lines: int, width: int) -> None:
        self.store = array("f", [0.0]) * (lines * width + 1)
        self.cells = self.store
        self.width = width
        self.cursor = 0

    def seek(self, line: int, column: int) -> None:
        self.cursor = line * self.width + column

    def is_at(self, line: int, column: int) -> bool:
        return self.cursor == line * self.width + column

    def put(self, value: float) -> None:
        self.cells[self.cursor] = value
        self.cursor += 1

    def put_bits(self, bits: int, count: int) -> None:
        for bit in range(count):
            self.put((bits >> bit) & 1)

    def put_share(self, part: float, whole: float) -> None:
        self.put(part / whole if whole > 0 else 0.0)
