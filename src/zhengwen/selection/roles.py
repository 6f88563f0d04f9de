"""The first verdict on each block, and the role of those that are not body."""

from __future__ import annotations

from zhengwen.methods.scoring import Scoring
from zhengwen.outline import cues
from zhengwen.outline.build import Outline
from zhengwen.outline.units import Row
from zhengwen.page import context
from zhengwen.selection.model import Role

LINE_LENGTH = 160  # a byline or a credit is no longer
BYLINE_REACH = 8  # rows from the headline
TEASER_LENGTH = 30

_CHROME = context.NAV | context.FOOTER | context.CONTROL
_IN_CAPTION = context.CAPTION
_CAPTION, _COMMENT, _RELATED = cues.CAPTION, cues.COMMENT, cues.RELATED
_BYLINE, _CREDIT, _MENU = cues.BYLINE, cues.CREDIT, cues.MENU | cues.FOOT
_ROLES = tuple(Role)
_IS_BODY, _IS_HEADLINE, _IS_BYLINE, _IS_CAPTION = range(4)
_IS_CREDIT, _IS_RELATED, _IS_COMMENT, _IS_FURNITURE = range(4, 8)


def first_verdicts(outline: Outline, scoring: Scoring) -> tuple[list[bool], list[Role], list[str]]:
    """Whether each block is kept, its role and the reason, from the scores alone."""
    scores = list(scoring.scores)
    threshold = scoring.threshold
    kept = [False] * len(scores)
    roles = [Role.FURNITURE] * len(scores)
    reasons = ["outside the region" if scoring.is_region else "low score"] * len(scores)
    why = "inside the region" if scoring.is_region else "high score"
    for line in range(len(outline.rows)):
        row = outline.rows[line]
        if scores[row.block] >= threshold:
            kept[row.block], roles[row.block], reasons[row.block] = True, _ROLES[_IS_BODY], why
        else:
            roles[row.block] = _ROLES[role_number(row, line - outline.headline)]
    return kept, roles, reasons


def role_of(row: Row, rows_after_headline: int) -> Role:
    return _ROLES[role_number(row, rows_after_headline)]


def role_number(row: Row, rows_after_headline: int) -> int:
    named = row.node.cues | row.holder.cues | row.holder.parent.cues | row.inner_cues
    is_line = row.length < LINE_LENGTH
    if not rows_after_headline:
        return _IS_HEADLINE
    if row.node.outer_cues & _COMMENT:
        return _IS_COMMENT
    if row.node.outer_cues & _RELATED:
        return _IS_RELATED
    if row.context & _IN_CAPTION:
        return _IS_CAPTION
    is_near = -BYLINE_REACH < 2 * rows_after_headline < 2 * BYLINE_REACH
    if is_line and is_near and ((named | row.cues) & _BYLINE or row.has_year):
        return _IS_BYLINE
    if row.context & _CHROME or row.node.outer_cues & _MENU:
        return _IS_FURNITURE
    if row.media_before and not row.link_length and (named | row.cues) & _CAPTION:
        return _IS_CAPTION
    if is_line and row.link_length < row.length and (named | row.cues) & _CREDIT:
        return _IS_CREDIT
    is_teaser = row.link_length >= TEASER_LENGTH and row.link_length * 2 > row.length
    return _IS_RELATED if is_teaser else _IS_FURNITURE
