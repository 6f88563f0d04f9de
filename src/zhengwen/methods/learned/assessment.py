"""The trained method: two rounds of trees say how likely each block is to be body."""

from __future__ import annotations

from array import array
from math import exp, log

from zhengwen.methods.bearings import Bearings
from zhengwen.methods.learned.features import WIDTH, write_features
from zhengwen.methods.learned.model import Model
from zhengwen.methods.learned.pooling import write_pooled
from zhengwen.methods.learned.table import Table
from zhengwen.methods.learned.words import PAGE_KINDS, Wording
from zhengwen.methods.scoring import Scoring
from zhengwen.page.model import Page

LOWEST_THRESHOLD = 0.3  # below it, a page of menus would get a body
LENIENCE = 0.9  # training weighs a wrong block on a short page heavily, so scores run low
FORUM_DOUBT = 0.25


class Assessment:
    """What the model makes of a page: a score for each block, and figures for the whole."""

    def __init__(self, page: Page, model: Model) -> None:
        self.model = model
        self.page = page
        self.bearings = Bearings(page)
        self.scores = [0.0] * len(page.blocks)
        self.threshold = 0.5
        self.mass = 0.0  # the body's expected length
        self.kind_chances: list[float] = []
        if self.page.lines:
            self.believe()
            self.choose_threshold()

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.scores, is_region=False, threshold=self.threshold)

    @property
    def chances(self) -> dict[str, float]:
        """Of each kind of page, by its words and proportions alone."""
        return dict(zip(PAGE_KINDS, self.kind_chances or [0.0] * len(PAGE_KINDS), strict=True))

    @property
    def is_surely_article(self) -> bool:
        article, forum = self.kind_chances[:2] or (0.0, 0.0)
        return article > 0.5 and forum < FORUM_DOUBT

    def believe(self) -> None:
        bearings, page = self.bearings, self.page
        wording = Wording(self.model.words, bearings)
        self.kind_chances = wording.kind_chances
        count = len(page.lines)
        table = Table(count, WIDTH)
        beliefs = array("d", bytes(8 * count))
        write_features(bearings, wording, table)
        self.model.first.predict(table, array("i", range(count)), beliefs)
        self.model.second.predict(table, write_pooled(bearings, wording, beliefs, table), beliefs)
        for line in range(count):
            block = page.lines[line]
            self.scores[block.index] = beliefs[line]
            self.mass += beliefs[line] * block.length

    def choose_threshold(self) -> None:
        """A block raises the expected F1 when its probability is above half of that F1."""
        for _ in range(2):
            found = length = 0.0
            for block in self.page.lines:
                belief = self.scores[block.index]
                if belief >= self.threshold:
                    found += belief * block.length
                    length += block.length
            self.threshold = max(LOWEST_THRESHOLD, LENIENCE * found / (length + self.mass + 1e-9))

    def summary(self, kept: list[bool]) -> list[float]:
        """Figures of a selection, from which its confidence and the page's kind are read."""
        found = length = linked = prose = doubt = repeated = wide = 0.0
        count = 0
        for block in self.page.lines:
            belief = self.scores[block.index]
            doubt += belief * (1 - belief) * block.length
            if kept[block.index]:
                count += 1
                found += belief * block.length
                length += block.length
                linked += block.link_length
                prose += block.prose
                wide += block.wide * block.length
                if block.item.template.count > 2:
                    repeated += block.length
        if not count:
            return []
        root = self.page.boxes[0]
        expected_f1 = 2 * found / (length + self.mass)
        return [
            1.0,
            log_odds(expected_f1),
            log_odds(found / length),
            log_odds(found / (self.mass + 1e-9)),
            log(doubt / (self.mass + 1e-9) + 0.005),
            log(length / 3000),
            log(length / count / 100),
            length / root.length,
            linked / length,
            prose / length,
            repeated / length,
            wide / length,
            self.bearings.echo_match,
            *[log(chance + 0.003) for chance in self.kind_chances],
        ]

    def kind(self, summary: list[float]) -> str:
        kinds = self.model.kinds
        if summary:
            scores = [dot(weights, summary) for weights in kinds.values()]
            return list(kinds)[scores.index(max(scores))]
        root = self.page.boxes[0]
        return "index" if root.link_length * 2 > root.length else "other"

    def confidence(self, summary: list[float]) -> float:
        """The chance that the body is right, which is 0 when there is none."""
        return 1 / (1 + exp(min(-dot(self.model.confidence, summary), 50.0))) if summary else 0.0


def log_odds(probability: float) -> float:
    return log((probability + 0.005) / (1.005 - probability))


def dot(weights: list[float], values: list[float]) -> float:
    total = 0.0
    for position in range(min(len(weights), len(values))):
        total += weights[position] * values[position]
    return total
