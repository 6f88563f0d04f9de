"""The method of a caller who names the body."""

from __future__ import annotations

from zhengwen.methods.scoring import Scoring
from zhengwen.page.model import Page


def score(page: Page, selector: str) -> Scoring:
    """All inside the elements that the selector matches."""
    pinned = set(page.document.select(selector))
    scores = [0.0] * len(page.blocks)
    covered = 0
    for box in page.boxes:
        if box.index >= covered and box.element in pinned:
            scores[box.first : box.last] = [1.0] * (box.last - box.first)
            covered = box.end
    return Scoring(scores, is_region=False)
