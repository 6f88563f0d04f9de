# cython: annotation_typing=True
"""The verdict on every block of a page: a draft while rules run, and then frozen."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

from zhengwen.content.region import Region
from zhengwen.content.roles import Role, Verdict, first_verdicts
from zhengwen.methods.scoring import Scoring
from zhengwen.page.model import Block, Page


@dataclass(frozen=True)
class Selection:
    """`kept`, `roles` and `reasons` run parallel to `page.blocks`.

    They cover text and code. Pictures and their captions are chosen by `media`, from where they
    stand among the kept text.
    """

    page: Page
    scoring: Scoring
    kept: tuple[bool, ...]
    headline: int | None = None  # the block that shows the title
    rulings: Mapping[int, Verdict] = field(default_factory=dict)  # where a rule had the last word

    def kept_blocks(self) -> list[Block]:
        return list(compress(self.page.blocks, self.kept))

    @cached_property
    def roles(self) -> Sequence[Role]:
        return tuple(role for role, _ in self._verdicts)

    @cached_property
    def reasons(self) -> Sequence[str]:
        return tuple(reason for _, reason in self._verdicts)

    @cached_property
    def _verdicts(self) -> list[Verdict]:
        # Putting the scores into words can wait for someone to ask.
        verdicts = first_verdicts(self.page, self.scoring, self.kept, self.headline)
        return [self.rulings.get(index, verdict) for index, verdict in enumerate(verdicts)]


class Draft:
    """A selection that rules may still change, each time with a reason."""

    def __init__(self, page: Page, scoring: Scoring) -> None:
        self.page = page
        self.scoring = scoring
        self.kept = [False] * len(page.blocks)
        scores, threshold = scoring.scores, scoring.threshold
        for block in page.lines:
            self.kept[block.index] = scores[block.index] >= threshold
        self.headline: int | None = None
        self.rulings: dict[int, Verdict] = {}
        self.region = Region(page, self.kept)  # as the scores alone draw it

    def kept_blocks(self) -> list[Block]:
        return [block for block in self.page.lines if self.kept[block.index] is True]

    def keep(self, index: int, reason: str) -> None:
        self.kept[index], self.rulings[index] = True, (Role.BODY, reason)

    def drop(self, index: int, role: Role, reason: str) -> None:
        self.kept[index], self.rulings[index] = False, (role, reason)

    def freeze(self) -> Selection:
        return Selection(
            self.page, self.scoring, tuple(self.kept), self.headline, dict(self.rulings)
        )
