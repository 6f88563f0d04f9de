# cython: wraparound=False, initializedcheck=False
"""Linear models over word buckets: of a block's text, of a box's names, and of a whole page."""

from __future__ import annotations

from array import array
from math import exp, fsum, sqrt

from zhengwen.methods.clues import Clues
from zhengwen.methods.learned.page_words import PAGE_BUCKETS, PageWords
from zhengwen.methods.learned.table import zeros
from zhengwen.page.model import Box, Page
from zhengwen.page.tokens import BUCKETS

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

    def total(self, page: Page, start: int, end: int, head: int) -> float:
        weight = 0
        for position in range(start, end):
            weight += self.pairs[4 * page.tokens.buckets[position] + head]
        return weight * self.scales[end - start]

    def kind_chances(self, clues: Clues) -> list[float]:
        """The probability of each of PAGE_KINDS."""
        bag = PageWords(clues)
        count = len(PAGE_KINDS)
        totals = zeros(count)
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


class Wording:
    """What the words of one page say."""

    def __init__(self, words: Words, clues: Clues) -> None:
        page = clues.page
        self.kind_chances = words.kind_chances(clues)
        # By line: against the whole page, and against the body's neighbours.
        self.text = zeros(len(page.lines))
        self.edge = zeros(len(page.lines))
        # Sums of `text`, weighted by length.
        self.before = zeros(len(page.lines) + 1)
        self.templates = zeros(page.template_count)
        # By box: that it holds some body, and that it holds nothing else.
        self.holds = zeros(len(page.boxes))
        self.pure = zeros(len(page.boxes))
        # The most telling names above it, and how much of the page they cover.
        self.least_holds = zeros(len(page.boxes))
        self.least_holds_share = zeros(len(page.boxes))
        self.most_pure = zeros(len(page.boxes))
        self.most_pure_share = zeros(len(page.boxes))
        self.weigh(words, page)

    def weigh(self, words: Words, page: Page) -> None:
        for block in page.lines:
            self.text[block.line] = words.total(page, block.token_start, block.token_end, 0)
            self.edge[block.line] = words.total(page, block.token_start, block.token_end, 1)
            weighted = self.text[block.line] * block.length
            self.templates[block.template.index] += weighted
            self.templates[block.shape.index] += weighted
            self.before[block.line + 1] = self.before[block.line] + weighted
        root = page.boxes[0]
        self.least_holds[0], self.most_pure[0] = 9.0, -9.0
        for box in page.text_boxes[1:]:
            self.holds[box.index] = words.total(page, box.token_start, box.token_end, 2)
            self.pure[box.index] = words.total(page, box.token_start, box.token_end, 3)
            self.inherit_extremes(box, box.length / root.length)

    def inherit_extremes(self, box: Box, share: float) -> None:
        own, above = box.index, box.up().index
        is_less = self.holds[own] < self.least_holds[above]
        self.least_holds[own] = self.holds[own] if is_less else self.least_holds[above]
        self.least_holds_share[own] = share if is_less else self.least_holds_share[above]
        is_more = self.pure[own] > self.most_pure[above]
        self.most_pure[own] = self.pure[own] if is_more else self.most_pure[above]
        self.most_pure_share[own] = share if is_more else self.most_pure_share[above]


def word_weight(bag: PageWords) -> float:
    return 1 / sqrt(bag.count + 50)
