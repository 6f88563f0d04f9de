"""The trained method: two rounds of trees say how likely each block is to be body."""

from __future__ import annotations

from math import exp, log

from zhengwen.methods.bearings import Bearings
from zhengwen.methods.learned.features import WIDTH, write_features
from zhengwen.methods.learned.model import KIND_WIDTH, KINDS, Model, load_model
from zhengwen.methods.learned.pooling import Pool
from zhengwen.methods.learned.records.candidates import Candidate, Proposals
from zhengwen.methods.learned.records.features import Evidence
from zhengwen.methods.learned.records.ranking import Membership, choose, likely_members
from zhengwen.methods.learned.table import Table
from zhengwen.methods.learned.words import Wording
from zhengwen.methods.scoring import Scoring
from zhengwen.page.model import Page

LOWEST_THRESHOLD = 0.15  # below it, a page of menus would get a body
LENIENCE = 0.9  # training weighs a wrong block on a short page heavily, so scores run low


class Assessment:
    """What the model makes of a page: a score for each block, its records and its kind."""

    def __init__(self, page: Page, model: Model) -> None:
        self.model = model
        self.page = page
        self.bearings = Bearings(page)
        self.scores = [0.0] * len(page.blocks)
        self.threshold = 0.5
        self.mass = 0.0  # the body's expected length
        self.kind_chances: list[float] = []  # of each of `PAGE_KINDS`, by its words alone
        self.entries: list[Candidate] = []  # those that it has if it is a list
        self.posts: list[Candidate] = []  # of a thread, or the comments on an article
        self.figures = Table(1, KIND_WIDTH)
        self.kind = "other"
        if page.lines:
            self.believe()
            self.choose_kind()

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.scores, is_region=False, threshold=self.threshold)

    def believe(self) -> None:
        bearings, page, model = self.bearings, self.page, self.model
        wording = Wording(model.words, bearings)
        self.kind_chances = wording.kind_chances
        table = Table(len(page.lines), WIDTH)
        write_features(bearings, wording, table)
        beliefs = model.first.chances(table)
        proposals = Proposals(page)
        evidence = Evidence(proposals, bearings, wording, beliefs)
        if model.rankers:
            self.entries = self.rank("entries", evidence, proposals.links)
            self.posts = self.rank("posts", evidence, proposals.texts)
        entries, posts = Membership(self.entries, evidence), Membership(self.posts, evidence)
        in_doubt = Pool(bearings, wording, beliefs, table).write(entries, posts)
        model.second.predict(table, in_doubt, beliefs)
        for block in page.lines:
            self.scores[block.index] = beliefs[block.line]
            self.mass += beliefs[block.line] * block.length
        self.choose_threshold()
        entries.put_page(self.figures)
        posts.put_page(self.figures)

    def rank(
        self, name: str, evidence: Evidence, groups: dict[int, list[Candidate]]
    ) -> list[Candidate]:
        rankers = self.model.rankers
        members, table = likely_members(rankers[f"{name}.groups"], evidence, list(groups.values()))
        return choose(rankers[f"{name}.members"], members, table, len(self.page.lines))

    def choose_kind(self) -> None:
        if not self.model.rankers:
            bundled = Assessment(self.page, load_model())
            self.entries, self.posts, self.kind = bundled.entries, bundled.posts, bundled.kind
            return
        for figure in self.summary([score >= self.threshold for score in self.scores]):
            self.figures.put(figure)
        chances = {}
        for kind, forest in self.model.rankers.items():
            if kind in KINDS:
                chances[kind] = forest.chances(self.figures)[0]
        chances["article"] = 1 - sum(chances.values())
        self.kind = max(chances, key=chances.__getitem__)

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
            self.kind == "index",
            self.kind == "forum",
        ]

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
