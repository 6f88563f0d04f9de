"""The trained method: two rounds of trees say how likely each row is to be body."""

from __future__ import annotations

from array import array
from math import exp, log

from zhengwen.methods.learned.features import write_features
from zhengwen.methods.learned.model import Model
from zhengwen.methods.learned.pooling import WIDTH, write_pooled
from zhengwen.methods.learned.table import Table
from zhengwen.outline.build import Outline
from zhengwen.page.model import Page

LOWEST_THRESHOLD = 0.3  # below it, a page of menus would get a body
LENIENCE = 0.9  # training weighs a wrong row on a short page heavily, so scores run low
FORUM_DOUBT = 0.25


class Assessment:
    """What the model makes of a page: a score for each block, and figures for the whole."""

    def __init__(self, page: Page, model: Model) -> None:
        self.model = model
        self.outline = Outline(page)
        self.scores = [0.0] * len(page.blocks)
        self.threshold = 0.5
        self.mass = 0.0  # the body's expected length
        self.kind_scores: list[float] = []
        if self.outline.rows:
            self.kind_scores = model.words.weigh(self.outline)
            self.believe()
            self.choose_threshold()

    @property
    def is_surely_article(self) -> bool:
        article, forum = self.kind_scores[:2] or (0.0, 0.0)
        return article > 0.5 and forum < FORUM_DOUBT

    def believe(self) -> None:
        outline = self.outline
        count = len(outline.rows)
        table = Table(count, WIDTH)
        beliefs = array("d", bytes(8 * count))
        write_features(outline, self.kind_scores, table)
        self.model.first.predict(table, array("i", range(count)), beliefs)
        self.model.second.predict(table, write_pooled(outline, beliefs, table), beliefs)
        for line in range(count):
            row = outline.rows[line]
            self.scores[row.block] = row.belief = beliefs[line]
            self.mass += row.belief * row.length

    def choose_threshold(self) -> None:
        """A row raises the expected F1 when its probability is above half of that F1."""
        for _ in range(2):
            found = length = 0.0
            for row in self.outline.rows:
                if row.belief >= self.threshold:
                    found += row.belief * row.length
                    length += row.length
            self.threshold = max(LOWEST_THRESHOLD, LENIENCE * found / (length + self.mass + 1e-9))

    def summary(self, kept: list[bool]) -> list[float]:
        """Figures of a selection, from which its confidence and the page's kind are read."""
        found = length = linked = prose = doubt = repeated = wide = 0.0
        count = 0
        for row in self.outline.rows:
            doubt += row.belief * (1 - row.belief) * row.length
            if kept[row.block]:
                count += 1
                found += row.belief * row.length
                length += row.length
                linked += row.link_length
                prose += row.prose
                wide += row.wide * row.length
                if row.node.item.group.count > 2:
                    repeated += row.length
        if not count:
            return []
        root = self.outline.nodes[0]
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
            self.outline.headline_match,
            *[log(chance + 0.003) for chance in self.kind_scores],
        ]

    def kind(self, summary: list[float]) -> str:
        kinds = self.model.kinds
        if summary:
            scores = [dot(weights, summary) for weights in kinds.values()]
            return list(kinds)[scores.index(max(scores))]
        root = self.outline.nodes[0]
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
