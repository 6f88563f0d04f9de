"""The paragraph vote: the container with most paragraphs holds the body."""

from __future__ import annotations

from collections import Counter

from zhengwen.methods.scoring import Scoring
from zhengwen.page.model import Page


def score(page: Page) -> Scoring:
    votes = Counter(box.parent for box in page.boxes if box.tag == "p" and box.parent)
    scores = [0.0] * len(page.blocks)
    for winner, _ in votes.most_common(1):
        scores[winner.first : winner.last] = [1.0] * (winner.last - winner.first)
    return Scoring(scores)
