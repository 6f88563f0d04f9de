"""Linear models over word buckets: of a row's text, of a node's names, and of a whole page."""

from __future__ import annotations

from array import array
from math import sqrt

from zhengwen.outline.build import Outline
from zhengwen.outline.tokens import BUCKETS
from zhengwen.outline.units import Node

PAGE_KINDS = ("article", "forum", "index", "product", "service", "documentation")
PAGE_BUCKETS = 1 << 15
LABEL_WEIGHT = 4.0  # a declared type or a word of the URL, against a class word
WEIGHT_UNIT = 1 / 24  # weights are stored as signed bytes


class Words:
    """`pairs` holds four weights for each bucket, and `kinds` one for each kind of page."""

    def __init__(self, pairs: array[int], kinds: array[int]) -> None:
        if len(pairs) != 4 * BUCKETS or len(kinds) != len(PAGE_KINDS) * PAGE_BUCKETS:
            raise ValueError("the word weights have the wrong size")
        self.pairs = pairs
        self.kinds = kinds

    def weigh(self, outline: Outline) -> list[float]:
        """Score the outline's rows and nodes in place, and return a score for each page kind."""
        buckets = outline.tokens.buckets
        for node in outline.nodes:
            node.wording = 0.0
        for row in outline.rows:
            row.group.wording = 0.0
        for row in outline.rows:
            row.wording = self.total(buckets, row.token_start, row.token_end, 0)
            row.edge_wording = self.total(buckets, row.token_start, row.token_end, 1)
            row.group.wording += row.wording * row.length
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
        return weight * WEIGHT_UNIT / sqrt(end - start)

    def kind_scores(self, outline: Outline) -> list[float]:
        bag = page_bag(outline)
        count = len(PAGE_KINDS)
        totals = array("d", bytes(8 * count))
        for bucket, value in bag.items():
            for kind in range(count):
                totals[kind] += value * self.kinds[count * bucket + kind]
        return [totals[kind] * WEIGHT_UNIT / sqrt(len(bag) + 50) for kind in range(count)]


def inherit_extremes(node: Node, share: float) -> None:
    """Carry down the most telling names above a node, and how much of the page they cover."""
    parent = node.parent
    node.least_holds, node.least_holds_share = parent.least_holds, parent.least_holds_share
    node.most_pure, node.most_pure_share = parent.most_pure, parent.most_pure_share
    if node.holds < node.least_holds:
        node.least_holds, node.least_holds_share = node.holds, share
    if node.pure > node.most_pure:
        node.most_pure, node.most_pure_share = node.pure, share


def page_bag(outline: Outline) -> dict[int, float]:
    """The different words of the page's names and labels, each with its weight."""
    buckets = outline.tokens.buckets
    bag: dict[int, float] = {}
    for node in outline.nodes:
        if not node.ordinal:
            for position in range(node.token_start, node.token_end):
                bag[buckets[position] & (PAGE_BUCKETS - 1)] = 1.0
    for position in range(outline.label_start, outline.label_end):
        bag[buckets[position] & (PAGE_BUCKETS - 1)] = LABEL_WEIGHT
    return bag
