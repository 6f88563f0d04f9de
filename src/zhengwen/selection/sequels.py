"""Rules for what follows an article and reads just like it: comments, and the next article."""

from __future__ import annotations

from zhengwen.outline import cues
from zhengwen.outline.build import TAG_NUMBERS, Outline
from zhengwen.outline.units import Node
from zhengwen.selection.model import Role, Selection

LEAST_ARTICLE = 60  # the kept text that must come first
_H1 = TAG_NUMBERS["h1"]


def drop_comments(selection: Selection, outline: Outline) -> None:
    rows, kept = outline.rows, selection.kept
    article = 0.0
    first = -1
    for line, row in enumerate(rows):
        if not kept[row.block]:
            continue
        is_comment = row.node.outer_cues & cues.COMMENT
        if is_comment and first >= 0 and _is_discussion(row.node, first):
            selection.drop(row.block, Role.COMMENT, "a comment under the article")
        elif first < 0 and line > outline.headline:
            article += row.length
            first = line if article >= LEAST_ARTICLE else -1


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


def _is_discussion(node: Node, first: int) -> bool:
    """Whether an element named for comments, around the node, starts after the article has."""
    while node.first > first:
        if node.cues & cues.COMMENT:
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


RULES = (drop_comments, drop_next_articles)
