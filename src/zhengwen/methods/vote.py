"""The paragraph vote: the container with most paragraphs holds the body."""

from __future__ import annotations

from collections import defaultdict

from zhengwen.methods import density
from zhengwen.methods.scoring import Scoring, region_scoring
from zhengwen.page.model import Box, Page

CANDIDATES = frozenset(("div", "article", "section", "main", "td", "body"))
REACH = 3
FULL_VOTE_LENGTH = 80  # a label or a teaser's line in a <p> is not worth a paragraph


def score(page: Page) -> Scoring:
    votes: dict[Box, float] = defaultdict(float)
    for box in page.boxes:
        if box.tag == "p" and (candidate := _candidate(box)):
            length = sum(b.length - b.link_length for b in page.blocks[box.first : box.last][:20])
            if length:
                votes[candidate] += min(1.0, length / FULL_VOTE_LENGTH)
    if not votes:
        return density.score(page)
    winner = max(votes, key=votes.__getitem__)
    return region_scoring(page, [box for box in votes if _is_same_body(box, winner)])


def _candidate(paragraph: Box) -> Box | None:
    box = paragraph.parent
    if box is None or box.tag in ("a", "li"):
        return None
    for _ in range(REACH):
        if box is None or box.tag in CANDIDATES:
            return box
        box = box.parent
    return None


def _is_same_body(box: Box, winner: Box) -> bool:
    """Adverts split some bodies over containers of one class, which lie close together."""
    if box.classes != winner.classes or box.tag != winner.tag or not box.classes:
        return box is winner
    ours: Box | None = box
    theirs: Box | None = winner
    for _ in range(REACH):
        ours, theirs = ours and ours.parent, theirs and theirs.parent
    return ours is theirs
