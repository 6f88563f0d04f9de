"""What a method says of a page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from zhengwen.page.model import Box, Page


@dataclass(frozen=True, slots=True)
class Scoring:
    """A score from 0 to 1 for each block of the page; `threshold` or more means body."""

    scores: Sequence[float]
    # Rule-based methods choose a region and leave its menus and credits to the selection.
    is_region: bool = True
    threshold: float = 0.5


def region_scoring(page: Page, boxes: Sequence[Box]) -> Scoring:
    scores = [0.0] * len(page.blocks)
    for box in boxes:
        scores[box.first : box.last] = [1.0] * (box.last - box.first)
    return Scoring(scores)
