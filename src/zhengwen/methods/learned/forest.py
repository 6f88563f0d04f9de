# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Boosted trees, evaluated without a branch so that several rows descend side by side."""

from __future__ import annotations

from array import array
from math import exp
from typing import Any

from zhengwen.methods.learned.table import Table, zeros

DEEPEST = 12


class Forest:
    """Complete trees of one depth, each as 2 ** depth entries in each of three arrays.

    The root is entry 1. Entry n sends a row on to 2n, or to 2n + 1 when the row's feature is above
    the threshold. `values` holds the level below the last split.
    """

    def __init__(self, arrays: dict[str, array[Any]], width: int) -> None:
        [self.depth] = arrays["depth"]
        self.features = array("H", arrays["features"])
        self.thresholds = array("f", arrays["thresholds"])
        self.values = array("f", arrays["values"])
        self.width = width
        # The descent does not check its indices, so a damaged file must stop here.
        size = len(self.features)
        is_sound = 0 < self.depth <= DEEPEST and size % (1 << self.depth) == 0
        is_sound &= size == len(self.thresholds) == len(self.values)
        if not is_sound or max(arrays["features"]) >= width:
            raise ValueError("the trees are damaged")

    def chances(self, table: Table) -> array[float]:
        """The probability of each of the table's lines."""
        results = zeros(table.lines)
        lines = array("i", bytes(4 * table.lines))
        for line in range(table.lines):
            lines[line] = line
        self.predict(table, lines, results)
        return results

    def predict(self, table: Table, lines: array[int], results: array[float]) -> None:
        """Write the probability of each of the table's `lines` at its place in `results`."""
        assert table.width >= self.width
        cells, features = table.cells, self.features
        thresholds, values = self.thresholds, self.values
        depth, count = self.depth, len(lines)
        leaves = 1 << depth
        # Eight rows at a time, in arrays that the compiler keeps in registers.
        starts = [0, 0, 0, 0, 0, 0, 0, 0]
        nodes = [1, 1, 1, 1, 1, 1, 1, 1]
        totals = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
        for first in range(0, count, 8):
            for lane in range(8):
                starts[lane] = lines[min(first + lane, count - 1)] * table.width
                totals[lane] = 0.0
            for tree in range(len(features) >> depth):
                base = tree << depth
                for lane in range(8):
                    feature = cells[starts[lane] + features[base + 1]]
                    nodes[lane] = 2 + (feature > thresholds[base + 1])
                for _ in range(depth - 1):
                    for lane in range(8):
                        node = nodes[lane]
                        feature = cells[starts[lane] + features[base + node]]
                        nodes[lane] = 2 * node + (feature > thresholds[base + node])
                for lane in range(8):
                    totals[lane] += values[base + nodes[lane] - leaves]
            for lane in range(min(8, count - first)):
                odds = exp(min(-totals[lane], 50.0))
                results[lines[first + lane]] = 1 / (1 + odds)
