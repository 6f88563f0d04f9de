"""Rules for what follows an article and reads just like it: comments, other stories."""

from __future__ import annotations

from zhengwen.outline import cues
from zhengwen.outline.build import TAG_NUMBERS, Outline
from zhengwen.outline.units import Node, Row
from zhengwen.page.context import HEADING
from zhengwen.selection.model import Role, Selection

LEAST_ARTICLE = 60  # the kept text that must come first
MOST_LINKS = 8  # more of them, all believed in, make the page a list
COUNT_LENGTH = 24
CARD_ROWS = 12
_COMMENT = cues.COMMENT
_H1, _ARTICLE = TAG_NUMBERS["h1"], TAG_NUMBERS["article"]


def drop_comments(selection: Selection, outline: Outline) -> None:
    rows, kept = outline.rows, selection.kept
    article = 0.0
    first = -1
    announced = 0  # where the element ends that a heading such as "2 replies" opens
    for line, row in enumerate(rows):
        if first >= 0 and _announces_comments(row) and row.node.wider.first == line:
            announced = max(announced, row.node.wider.last)
        if not kept[row.block]:
            continue
        is_named = first >= 0 and row.node.outer_cues & _COMMENT and _is_discussion(row.node, first)
        if is_named or line < announced:
            selection.drop(row.block, Role.COMMENT, "a comment under the article")
        elif first < 0 and line > outline.headline:
            article += row.length
            first = line if article >= LEAST_ARTICLE else -1


def drop_trailing_links(selection: Selection, outline: Outline) -> None:
    """Bare links after the body's end, and outside its container, lead to other stories."""
    links = []
    for row in reversed(outline.rows):
        if not selection.kept[row.block]:
            continue
        if row.link_length == row.length:
            links.append(row)
        elif row.prose:
            container = row.holder.parent
            for link in links if len(links) <= MOST_LINKS else ():
                if link.node.first >= container.last:
                    selection.drop(link.block, Role.RELATED, "a link after the article")
            return


def drop_next_articles(selection: Selection, outline: Outline) -> None:
    """Sites that scroll without end put further articles, in the same frame, under the first."""
    if outline.headline < 0:
        return
    rows = outline.rows
    headline = rows[outline.headline]
    if headline.holder.tag != _H1 or headline.shape.count == 1:
        return
    for row in rows[outline.headline + 1 :]:
        if row.shape is not headline.shape or row.earlier_copies:
            continue
        frame = _outermost_without(headline.holder, row.node.first)
        if frame.prose > LEAST_ARTICLE and _holds_byline_and_body(selection, outline, frame):
            for later in rows[frame.last :]:
                if selection.kept[later.block]:
                    selection.drop(later.block, Role.RELATED, "part of the next article")
        return


def drop_feed(selection: Selection, outline: Outline) -> None:
    """Cards with a linked headline, under an <article> that is complete without them."""
    if outline.headline < 0:
        return
    rows, kept = outline.rows, selection.kept
    frame = rows[outline.headline].holder
    while frame.tag != _ARTICLE and frame.parent is not frame:
        frame = frame.parent
    article = 0.0
    for row in rows[frame.first : frame.last]:
        if kept[row.block]:
            article += row.prose
    if article < LEAST_ARTICLE:
        return
    for row in rows[frame.last :]:
        card = row.node.item
        if kept[row.block] and card.first >= frame.last and _is_card(card, rows):
            selection.drop(row.block, Role.RELATED, "a teaser of another story")


def _is_card(node: Node, rows: list[Row]) -> bool:
    return node.last - node.first <= CARD_ROWS and any(
        row.context & HEADING and row.link_length == row.length
        for row in rows[node.first : node.last]
    )


def _announces_comments(row: Row) -> bool:
    return row.cues & _COMMENT != 0 and row.length < COUNT_LENGTH and row.digits > 0


def _is_discussion(node: Node, first: int) -> bool:
    """Whether an element named for comments, around the node, starts after the article has."""
    while node.first > first:
        if node.cues & _COMMENT:
            return True
        node = node.parent
    return False


def _outermost_without(node: Node, line: int) -> Node:
    while node.parent.last <= line:
        node = node.parent
    return node


def _holds_byline_and_body(selection: Selection, outline: Outline, frame: Node) -> bool:
    """Chapters have an <h1> each as well, but no date line of their own."""
    inside = outline.rows[frame.first : frame.last]
    return frame.years > 0 and any(selection.kept[row.block] and row.prose for row in inside)


RULES = (drop_comments, drop_next_articles, drop_feed, drop_trailing_links)
