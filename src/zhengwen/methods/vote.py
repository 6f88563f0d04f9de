"""The paragraph vote: the container with most paragraphs holds the body."""

from __future__ import annotations

from collections import defaultdict

from zhengwen.methods import density
from zhengwen.methods.scoring import Scoring, region_scoring
from zhengwen.page import context
from zhengwen.page.model import Box, Page
from zhengwen.vocabulary.parts import COMMENT

CANDIDATES = frozenset(("div", "article", "section", "main", "td", "body"))
REACH = 3
FULL_VOTE_LENGTH = 80  # a label or a teaser's line in a <p> is not worth a paragraph
ASIDE_VOTE = 0.2
FURTHER_SHARE = 0.3
_ASIDE = context.HIDDEN | context.NAV | context.ASIDE | context.FOOTER | context.DIALOG


def score(page: Page) -> Scoring:
    votes: dict[Box, float] = defaultdict(float)
    for box in page.boxes:
        if box.tag == "p" and (candidate := _candidate(box)):
            length = sum(b.length - b.link_length for b in page.blocks[box.first : box.last][:20])
            if length:
                weight = ASIDE_VOTE if _is_aside(box, candidate) else 1.0
                votes[candidate] += weight * min(1.0, length / FULL_VOTE_LENGTH)
    if not votes:
        return density.score(page)
    bodies: dict[object, list[Box]] = defaultdict(list)
    for box in votes:
        bodies[_body_key(box)].append(box)
    winners = max(bodies.values(), key=lambda boxes: _tally([votes[box] for box in boxes]))
    return region_scoring(page, winners)


def _tally(votes: list[float]) -> float:
    """A body's further containers count in part, or a row of teasers would always win."""
    return max(votes) + FURTHER_SHARE * (sum(votes) - max(votes))


def _candidate(paragraph: Box) -> Box | None:
    box = paragraph.parent
    if box is None or box.tag in ("a", "li"):
        return None
    for _ in range(REACH):
        if box is None or box.tag in CANDIDATES:
            return box
        box = box.parent
    return None


def _is_aside(paragraph: Box, candidate: Box) -> bool:
    return bool(paragraph.context & _ASIDE or (paragraph.cues | candidate.cues) & COMMENT)


def _body_key(box: Box) -> object:
    """Adverts split some bodies over containers of one class, which lie close together."""
    if not box.classes:
        return box
    ancestor = box
    for _ in range(REACH):
        ancestor = ancestor.parent or ancestor
    return box.tag, box.classes, ancestor
