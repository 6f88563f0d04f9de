# cython: annotation_typing=True
"""Rules for what follows an article and reads just like it: comments, other stories."""

from __future__ import annotations

from zhengwen.content.roles import Role
from zhengwen.content.selection import Draft
from zhengwen.methods.clues import Clues
from zhengwen.page.context import HEADING
from zhengwen.page.model import Block, Box
from zhengwen.page.tally import TAG_NUMBERS
from zhengwen.vocabulary import parts

LEAST_ARTICLE = 60  # the kept text that must come first
SURE, FEW = 0.7, 0.1  # a mean score, and a share of the comments' length
COUNT_LENGTH = 24
CARD_ROWS = 12
_COMMENT = parts.COMMENT
_H1, _ARTICLE = TAG_NUMBERS["h1"], TAG_NUMBERS["article"]


def drop_comments(draft: Draft, clues: Clues) -> None:
    lines, kept = draft.page.lines, draft.kept
    article = 0.0
    first = -1
    announced = 0  # where the element ends that a heading such as "2 replies" opens
    comments = []
    for block in lines:
        line = block.line
        if first >= 0 and _announces_comments(block) and block.inner.widen().first_line == line:
            announced = max(announced, block.inner.widen().last_line)
        if not kept[block.index]:
            continue
        is_named = (
            first >= 0
            and clues.outer_cues[block.inner.index] & _COMMENT
            and _is_discussion(block.inner, first, draft)
        )
        if is_named or line < announced:
            comments.append(block)
        elif first < 0 and line > _headline_line(draft):
            article += block.length
            first = line if article >= LEAST_ARTICLE else -1
    if comments and _stands_without(draft, comments):
        for block in comments:
            draft.drop(block.index, Role.COMMENT, "a comment under the article")


def drop_next_articles(draft: Draft) -> None:
    """Sites that scroll without end put further articles, in the same frame, under the first."""
    if _headline_line(draft) < 0:
        return
    lines = draft.page.lines
    headline = lines[_headline_line(draft)]
    if headline.box.tag_number != _H1 or headline.shape.count == 1:
        return
    for block in lines[_headline_line(draft) + 1 :]:
        if block.shape is not headline.shape or block.earlier_copies:
            continue
        frame = _outermost_without(headline.box, block.inner.first_line)
        if frame.prose > LEAST_ARTICLE and _holds_byline_and_body(draft, frame):
            for later in lines[frame.last_line :]:
                if draft.kept[later.index]:
                    draft.drop(later.index, Role.RELATED, "part of the next article")
        return


def drop_feed(draft: Draft) -> None:
    """Cards with a linked headline, under an <article> that is complete without them."""
    if _headline_line(draft) < 0:
        return
    lines, kept = draft.page.lines, draft.kept
    frame = lines[_headline_line(draft)].box
    while frame.tag_number != _ARTICLE and frame.up() is not frame:
        frame = frame.up()
    article = 0.0
    for block in lines[frame.first_line : frame.last_line]:
        if kept[block.index]:
            article += block.prose
    if article < LEAST_ARTICLE:
        return
    for block in lines[frame.last_line :]:
        card = block.item
        if kept[block.index] and card.first_line >= frame.last_line and _is_card(card, lines):
            draft.drop(block.index, Role.RELATED, "a teaser of another story")


def _stands_without(draft: Draft, comments: list[Block]) -> bool:
    """A few doubtful lines are no article: what follows them is a live report or a review page."""
    rest = set(draft.kept_blocks()).difference(comments)
    length = sum(block.length for block in rest)
    believed = sum(block.length * draft.scoring.scores[block.index] for block in rest)
    return believed >= SURE * length or length >= FEW * sum(block.length for block in comments)


def _headline_line(draft: Draft) -> int:
    return -1 if draft.headline is None else draft.page.blocks[draft.headline].line


def _is_card(box: Box, lines: list[Block]) -> bool:
    return box.last_line - box.first_line <= CARD_ROWS and any(
        block.context & HEADING and block.link_length == block.length
        for block in lines[box.first_line : box.last_line]
    )


def _announces_comments(block: Block) -> bool:
    return block.cues & _COMMENT != 0 and block.length < COUNT_LENGTH and block.digits > 0


def _is_discussion(box: Box, first: int, draft: Draft) -> bool:
    """Whether an element named for comments, around the box, starts after the article has."""
    while box.first_line > first:
        if box.cues & _COMMENT and not draft.region.is_section(box):
            return True
        box = box.up()
    return False


def _outermost_without(box: Box, line: int) -> Box:
    while box.up().last_line <= line:
        box = box.up()
    return box


def _holds_byline_and_body(draft: Draft, frame: Box) -> bool:
    """Chapters have an <h1> each as well, but no date line of their own."""
    inside = draft.page.lines[frame.first_line : frame.last_line]
    return frame.years > 0 and any(draft.kept[block.index] and block.prose for block in inside)
