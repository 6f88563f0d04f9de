# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Boosted trees, evaluated without a branch so that many rows descend side by side."""

from __future__ import annotations

from array import array
from math import exp

from zhengwen.methods.learned.table import Table

TILE = 16  # rows whose features stay in the fastest cache while all trees pass over them


class Forest:
    """Trees as flat arrays.

    A split sends a row to `children[node]`, or to the node after it when the row's feature is
    above the threshold. A leaf is its own child, with an infinite threshold.
    """

    def __init__(self, arrays: dict[str, array[int] | array[float]], width: int) -> None:
        self.roots = array("i", arrays["roots"])
        self.depths = array("i", arrays["depths"])
        self.features = array("i", arrays["features"])
        self.children = array("i", arrays["children"])
        self.thresholds = array("f", arrays["thresholds"])
        self.values = array("f", arrays["values"])
        self.width = width
        self.check()

    def check(self) -> None:
        """The descent does not check its indices, so a damaged file must stop here."""
        size = len(self.features)
        sound = len(self.roots) == len(self.depths)
        sound &= size == len(self.children) == len(self.thresholds) == len(self.values)
        for tree in range(len(self.roots) if sound else 0):
            sound &= 0 <= self.roots[tree] < size and self.depths[tree] <= 64
        for node in range(size if sound else 0):
            reach = 0 if self.thresholds[node] > 1e300 else 1
            sound &= 0 <= self.features[node] < self.width
            sound &= 0 <= self.children[node] < size - reach
        if not sound:
            raise ValueError("the trees are damaged")

    def predict(self, table: Table, lines: array[int], results: array[float]) -> None:
        """Write the probability of each of the table's `lines` at its place in `results`."""
        assert table.width >= self.width
        cells, features, children = table.cells, self.features, self.children
        thresholds = self.thresholds
        nodes = array("i", bytes(4 * TILE))
        starts = array("q", bytes(8 * TILE))
        totals = array("d", bytes(8 * TILE))
        for tile in range((len(lines) + TILE - 1) // TILE):
            count = min(TILE, len(lines) - tile * TILE)
            for slot in range(count):
                starts[slot] = lines[tile * TILE + slot] * table.width
                totals[slot] = 0.0
            for tree in range(len(self.roots)):
                for slot in range(count):
                    nodes[slot] = self.roots[tree]
                for _ in range(self.depths[tree]):
                    for slot in range(count):
                        node = nodes[slot]
                        is_above = cells[starts[slot] + features[node]] > thresholds[node]
                        nodes[slot] = children[node] + is_above
                for slot in range(count):
                    totals[slot] += self.values[nodes[slot]]
            for slot in range(count):
                results[lines[tile * TILE + slot]] = 1 / (1 + exp(min(-totals[slot], 50.0)))
