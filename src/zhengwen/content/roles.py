"""Puts a score into words: what a block is, and what about it a person can see and act on."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum

from zhengwen.methods.scoring import Scoring
from zhengwen.page import context
from zhengwen.page.captions import is_marked_caption
from zhengwen.page.model import Block, Page
from zhengwen.vocabulary import parts

LINE_LENGTH = 160  # a byline or a credit is no longer
LABEL_LENGTH = 40
BYLINE_REACH = 4  # blocks from the headline
TEASER_LENGTH = 30


class Role(StrEnum):
    BODY = "body"
    HEADLINE = "headline"
    BYLINE = "byline"
    CAPTION = "caption"
    CREDIT = "credit"
    RELATED = "related"
    COMMENT = "comment"
    FURNITURE = "furniture"


Verdict = tuple[Role, str]

# By the names of the boxes around a block, and then by its place; the most telling first.
NAMED: dict[int, Verdict] = {
    parts.COMMENT: (Role.COMMENT, "inside an element named for comments"),
    parts.RELATED: (Role.RELATED, "inside an element named for other stories"),
    parts.ADVERT: (Role.FURNITURE, "inside an element named for adverts"),
    parts.SHARE: (Role.FURNITURE, "inside an element named for sharing"),
    parts.SIGN_UP: (Role.FURNITURE, "inside an element named for signing up or consent"),
    parts.MENU: (Role.FURNITURE, "inside an element named as a menu"),
    parts.FOOT: (Role.FURNITURE, "inside an element named as a footer or small print"),
    parts.SIDE: (Role.FURNITURE, "inside an element named as a sidebar"),
    parts.BYLINE: (Role.BYLINE, "inside an element named for authors or dates"),
    parts.CREDIT: (Role.CREDIT, "inside an element named for credits"),
}
PLACED: dict[int, Verdict] = {
    context.NAV: (Role.FURNITURE, "inside the page's navigation"),
    context.FOOTER: (Role.FURNITURE, "inside a footer"),
    context.ASIDE: (Role.FURNITURE, "inside a side box"),
    context.DIALOG: (Role.FURNITURE, "inside a dialog"),
    context.CONTROL: (Role.FURNITURE, "a button or a label"),
    context.FORM: (Role.FURNITURE, "inside a form"),
    context.NOSCRIPT: (Role.FURNITURE, "shown only without JavaScript"),
}


def first_verdicts(
    page: Page, scoring: Scoring, kept: Sequence[bool], headline: int | None
) -> list[Verdict]:
    body = [block for block in page.blocks if kept[block.index]]
    frames = _frames(page, body)
    shared = body[len(body) // 2].context if body else 0
    span = range(body[0].index, body[-1].index) if body else range(0)
    why = (Role.BODY, "inside the region" if scoring.is_region else "high score")
    return [
        why
        if kept[block.index]
        else _by_markup(block, frames[block.inner.index], shared, headline)
        or _by_place(block, span)
        for block in page.blocks
    ]


def marked_as(cues: int, places: int) -> Verdict | None:
    """What names or places say against a block."""
    named = (verdict for bit, verdict in NAMED.items() if cues & bit)
    return next(named, None) or next((v for bit, v in PLACED.items() if places & bit), None)


def _frames(page: Page, body: list[Block]) -> list[int]:
    """By box: the cues of it and its ancestors, but for those around the body's middle."""
    middle = body[len(body) // 2].index if body else -1
    cues = [0] * len(page.boxes)
    for box in page.boxes[1:]:
        if not box.first <= middle < box.last:
            cues[box.index] = box.cues | cues[box.up().index]
    return cues


def _by_markup(block: Block, cues: int, shared: int, headline: int | None) -> Verdict | None:
    if block.text and is_marked_caption(block) and not cues & (parts.COMMENT | parts.RELATED):
        return Role.CAPTION, "a caption"
    if verdict := marked_as(cues, block.context & ~shared):
        return verdict
    if block.context & ~shared & context.HIDDEN:
        return Role.FURNITURE, "hidden"
    hints = block.cues | block.inner_cues | block.box.cues | block.box.up().cues
    is_near = headline is not None and abs(block.index - headline) <= BYLINE_REACH
    if is_near and block.length < LINE_LENGTH and (hints & parts.BYLINE or block.has_year):
        return Role.BYLINE, "a byline or a date beside the headline"
    if block.cues & parts.CREDIT and block.colon_at and block.length < LINE_LENGTH:
        return Role.CREDIT, "a credit"
    if block.media_before and not block.link_length and hints & parts.CAPTION:
        return Role.CAPTION, "a caption"
    if block.link_length * 2 > block.length:
        is_teaser = block.link_length >= TEASER_LENGTH
        return Role.RELATED if is_teaser else Role.FURNITURE, "mostly links"
    return None


def _by_place(block: Block, span: range) -> Verdict:
    if block.copies > 1:
        return Role.FURNITURE, "the page repeats it"
    if block.index in span:
        is_label = block.length < LABEL_LENGTH
        return Role.FURNITURE, "a short label" if is_label else "set unlike the body around it"
    if not span.stop:
        return Role.FURNITURE, "no running text stands near it"
    return Role.FURNITURE, "above the body" if block.index < span.start else "below the body"
