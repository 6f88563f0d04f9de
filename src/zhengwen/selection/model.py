"""The verdict on every block of a page."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from itertools import compress

from zhengwen.methods.scoring import Scoring
from zhengwen.page.model import Block, Page


class Role(StrEnum):
    # `roles` counts on this order.
    BODY = "body"
    HEADLINE = "headline"
    BYLINE = "byline"
    CAPTION = "caption"
    CREDIT = "credit"
    RELATED = "related"
    COMMENT = "comment"
    FURNITURE = "furniture"


@dataclass(slots=True)
class Selection:
    """Lists that run parallel to `page.blocks`.

    `kept` covers text and code. Media blocks and their captions are chosen by `body`, from
    where they stand among the kept text.
    """

    page: Page
    scoring: Scoring
    kept: list[bool]
    roles: list[Role]
    reasons: list[str]

    def kept_blocks(self) -> list[Block]:
        return list(compress(self.page.blocks, self.kept))

    def keep(self, index: int, reason: str) -> None:
        self.kept[index], self.roles[index], self.reasons[index] = True, Role.BODY, reason

    def drop(self, index: int, role: Role, reason: str) -> None:
        self.kept[index], self.roles[index], self.reasons[index] = False, role, reason
