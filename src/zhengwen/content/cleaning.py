"""Cleans a region that a rule chose whole: its menus, teasers, bylines and captions go."""

from __future__ import annotations

from itertools import accumulate

from zhengwen.content.roles import Role, marked_as
from zhengwen.content.selection import Draft
from zhengwen.page import context
from zhengwen.page.enclosing import enclosing
from zhengwen.page.model import Block
from zhengwen.page.tables import is_navigation
from zhengwen.vocabulary import parts

PARAGRAPH_LENGTH = 100
BYLINE_LINES = 3


def clean_region(draft: Draft) -> None:
    page, kept = draft.page, draft.kept
    before = [0.0, *accumulate(block.prose * kept[block.index] for block in page.lines)]
    # A name or a place that covers most of the region says nothing against it.
    named = [0] * len(page.boxes)
    for box in page.text_boxes:
        if (before[box.last_line] - before[box.first_line]) * 3 < before[-1]:
            named[box.index] = box.cues | named[box.up().index]
    middle = next((b for b in page.lines if before[b.line + 1] * 2 > before[-1]), None)
    shared = middle.context if middle else 0
    for block in draft.kept_blocks():
        if verdict := marked_as(named[block.inner.index], block.context & ~shared):
            draft.drop(block.index, *verdict)
        elif _is_links(block):
            draft.drop(block.index, Role.RELATED, "mostly links")
        elif block.media_before and block.cues & parts.CAPTION and not _is_sentence(block):
            draft.drop(block.index, Role.CAPTION, "a caption")


def drop_above_headline(draft: Draft) -> None:
    """Where the region holds the headline: all above it, and the byline under it."""
    if draft.headline is None or not draft.scoring.scores[draft.headline]:
        return
    kept = draft.kept_blocks()
    above = [block for block in kept if block.index < draft.headline]
    if sum(block.prose for block in above) * 4 > sum(block.prose for block in kept):
        return
    for block in above:
        draft.drop(block.index, Role.FURNITURE, "above the headline")
    for block in kept[len(above) : len(above) + BYLINE_LINES]:
        if (block.cues & parts.BYLINE or block.has_year) and not _is_sentence(block):
            draft.drop(block.index, Role.BYLINE, "a byline or a date beside the headline")


def drop_navigation_tables(draft: Draft) -> None:
    """On a page with little else, any method may take them for the body."""
    for block in draft.kept_blocks():
        if block.context & context.NAV and is_navigation(enclosing(block.box, "table")):
            draft.drop(block.index, Role.FURNITURE, "inside the page's navigation")


def _is_links(block: Block) -> bool:
    is_cell = block.context & context.TABLE and block.length < 30
    return block.link_length > 0.6 * block.length and not (is_cell or _is_sentence(block))


def _is_sentence(block: Block) -> bool:
    own_length = block.length - block.link_length
    return own_length > PARAGRAPH_LENGTH or (own_length > 15 and block.ends_sentence)
