# cython: wraparound=False, initializedcheck=False
"""The feature table: one line of 32-bit numbers for each line of text."""

from __future__ import annotations

from array import array

_ZERO = array("d", [0.0])


class Table:
    def __init__(self, lines: int, width: int) -> None:
        self.cells = self.store = array("f", [0.0]) * (lines * width + 1)
        self.lines = lines
        self.width = width
        self.cursor = 0
        self.scale = 1.0  # under 1, several values that are put in one cell leave their mean

    def seek(self, line: int, column: int) -> None:
        self.cursor = line * self.width + column

    def is_at(self, line: int, column: int) -> bool:
        return self.cursor == line * self.width + column

    def put(self, value: float) -> None:
        self.cells[self.cursor] += self.scale * value
        self.cursor += 1

    def put_bits(self, bits: int, count: int) -> None:
        for bit in range(count):
            self.cells[self.cursor + bit] += self.scale * ((bits >> bit) & 1)
        self.cursor += count

    def put_share(self, part: float, whole: float) -> None:
        self.put(part / whole if whole > 0 else 0.0)

    def put_cells(self, other: Table, line: int, start: int, end: int) -> None:
        source, target, scale = line * other.width + start, self.cursor, self.scale
        for column in range(end - start):
            self.cells[target + column] += scale * other.cells[source + column]
        self.cursor += end - start

    def put_means(self, first: int, last: int, count: int, column: int) -> None:
        """From `column` on, give each of the lines the means of their first `count` columns."""
        self.scale = 1 / (last - first)
        for line in range(first, last):
            self.seek(first, column)
            self.put_cells(self, line, 0, count)
        self.scale = 1
        for line in range(first + 1, last):
            self.seek(line, column)
            self.put_cells(self, first, column, column + count)


def zeros(count: int) -> array[float]:
    return _ZERO * count
