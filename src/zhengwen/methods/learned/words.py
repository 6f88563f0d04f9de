# cython: wraparound=False, initializedcheck=False
"""Linear models over word buckets: of a row's text, of a node's names, and of a whole page."""

from __future__ import annotations

from array import array
from math import exp, fsum, sqrt

from zhengwen.methods.learned.page_words import PAGE_BUCKETS, PageWords
from zhengwen.outline.build import Outline
from zhengwen.outline.tokens import BUCKETS
from zhengwen.outline.units import Node

PAGE_KINDS = ("article", "forum", "index", "product", "service", "documentation")
FACT_WEIGHT = 0.07
WEIGHT_UNIT = 1 / 24  # weights are stored as signed bytes


class Words:
    """`pairs` holds four weights for each bucket, and `kinds` one for each kind of page."""

    def __init__(self, pairs: array[int], kinds: array[int]) -> None:
        if len(pairs) != 4 * BUCKETS or len(kinds) != len(PAGE_KINDS) * PAGE_BUCKETS:
            raise ValueError("the word weights have the wrong size")
        self.pairs = pairs
        self.kinds = kinds
        self.scales = array("d", [WEIGHT_UNIT / sqrt(count or 1) for count in range(256)])

    def weigh(self, outline: Outline) -> list[float]:
        """Score the outline's rows and nodes in place, and return the chance of each page kind."""
        buckets = outline.tokens.buckets
        for node in outline.nodes:
            node.wording = 0.0
        for row in outline.rows:
            row.group.wording = row.shape.wording = 0.0
        for row in outline.rows:
            row.wording = self.total(buckets, row.token_start, row.token_end, 0)
            row.edge_wording = self.total(buckets, row.token_start, row.token_end, 1)
            row.group.wording += row.wording * row.length
            row.shape.wording += row.wording * row.length
            row.node.wording += row.wording * row.length
        for position in range(len(outline.nodes) - 1, 0, -1):
            node = outline.nodes[position]
            node.parent.wording += node.wording
        root = outline.nodes[0]
        root.least_holds, root.most_pure = 9.0, -9.0
        for node in outline.nodes[1:]:
            node.holds = self.total(buckets, node.token_start, node.token_end, 2)
            node.pure = self.total(buckets, node.token_start, node.token_end, 3)
            inherit_extremes(node, node.length / root.length)
        return self.kind_scores(outline)

    def total(self, buckets: array[int], start: int, end: int, head: int) -> float:
        weight = 0
        for position in range(start, end):
            weight += self.pairs[4 * buckets[position] + head]
        return weight * self.scales[end - start]

    def kind_scores(self, outline: Outline) -> list[float]:
        """The probability of each of PAGE_KINDS."""
        bag = PageWords(outline)
        count = len(PAGE_KINDS)
        totals = array("d", bytes(8 * count))
        weight, common = FACT_WEIGHT, word_weight(bag)
        for position in range(bag.count):
            if position == bag.facts:
                weight = common
            for kind in range(count):
                totals[kind] += weight * self.kinds[count * bag.words[position] + kind]
        highest = max([totals[kind] for kind in range(count)])
        odds = [exp((totals[kind] - highest) * WEIGHT_UNIT) for kind in range(count)]
        whole = fsum(odds)
        return [each / whole for each in odds]


def word_weight(bag: PageWords) -> float:
    return 1 / sqrt(bag.count + 50)


def inherit_extremes(node: Node, share: float) -> None:
    """Carry down the most telling names above a node, and how much of the page they cover."""
    parent = node.parent
    node.least_holds, node.least_holds_share = parent.least_holds, parent.least_holds_share
    node.most_pure, node.most_pure_share = parent.most_pure, parent.most_pure_share
    if node.holds < node.least_holds:
        node.least_holds, node.least_holds_share = node.holds, share
    if node.pure > node.most_pure:
        node.most_pure, node.most_pure_share = node.pure, share
