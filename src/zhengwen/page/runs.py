"""Runs of like records: the posts of a thread, the comments on an article, the entries of a list.

A run is found from its marks, which are alike and of which each record has one: the link of an
entry, the date or the name on a post. A record is all that lies around one mark and no other.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from zhengwen.page.model import Box, Page
from zhengwen.vocabulary.records import STATES

MOST_SIBLINGS = 6  # that one record is spread over
_NUMBERED = re.compile(r"[-_]?\d+")


@dataclass(slots=True)
class Record:
    """Neighbouring siblings, with their ranges in `Page.boxes` and `Page.blocks`."""

    mark: Box
    top: Box  # the sibling that holds the mark
    start: int
    end: int
    first: int
    last: int

    def holds(self, box: Box) -> bool:
        return self.start <= box.index < self.end


def style_of(box: Box) -> str:
    """A box's tag and first class, without what tells one record from the next."""
    return _style(box.tag, box.classes) if box.classes else box.tag


@lru_cache(maxsize=4096)
def _style(tag: str, classes: str) -> str:
    stems = (_NUMBERED.sub("", name) for name in classes.split())
    return next((f"{tag}.{stem}" for stem in stems if stem and stem not in STATES), tag)


def holds(outer: Box, inner: Box) -> bool:
    return outer.index <= inner.index < outer.end


def children(page: Page, box: Box) -> Iterator[Box]:
    index = box.index + 1
    while index < box.end:
        yield page.boxes[index]
        index = page.boxes[index].end


def block_end(box: Box) -> int:
    """Where its blocks end. An inline box counts the block that it stands in."""
    return box.last if box.is_block else max(box.last, box.first + 1)


def cut_records(page: Page, marks: Sequence[Box]) -> list[Record]:
    """The record around each mark. Marks come in order, and none lies inside another."""
    records = []
    for at, top in enumerate(marks):
        before = marks[at - 1].index if at else 0
        after = marks[at + 1].index if at + 1 < len(marks) else len(page.boxes)
        while (up := top.up()).index > before and up.end <= after:
            top = up
        last = min(block_end(top), len(page.blocks))
        records.append(Record(marks[at], top, top.index, top.end, top.first, last))
    families: dict[Box, list[Record]] = {}
    for record in records:
        families.setdefault(record.top.up(), []).append(record)
    styles = {style_of(record.top) for record in records}
    starts = [record.start for record in records]
    for parent, family in families.items():
        _spread(page, parent, family, starts, style_of(parent) in styles)
    return records


def _spread(
    page: Page, parent: Box, family: list[Record], starts: list[int], is_nest: bool
) -> None:
    """Share out the siblings that hold no mark: the `dd` after a `dt`, the second of two rows."""
    gaps: list[list[Box]] = [[]]  # before each record, and after the last
    is_open = True
    for child in children(page, parent):
        if len(gaps) <= len(family) and child is family[len(gaps) - 1].top:
            gaps.append([])
            is_open = True
        elif bisect_right(starts, child.index) < bisect_right(starts, child.end - 1):
            is_open = False  # replies
        elif is_open and child.length:
            gaps[-1].append(child)
    between = min(gaps[1:-1], key=len, default=gaps[-1])
    is_nest = is_nest and style_of(family[0].top) != style_of(parent)
    lead = len(gaps[0]) if is_nest else _lead(page, gaps[0], between, gaps[-1])
    trail = MOST_SIBLINGS if is_nest else min(len(between) - lead, MOST_SIBLINGS)
    for record, (above, below) in zip(family, pairwise(gaps), strict=True):
        if lead and above and (record is family[0] or not is_nest):
            record.start, record.first = above[-lead:][0].index, above[-lead:][0].first
        if trail and below:
            record.end, record.last = below[:trail][-1].end, block_end(below[:trail][-1])


def _lead(page: Page, above: list[Box], between: list[Box], below: list[Box]) -> int:
    """How many of the siblings between two marks belong to the second.

    Those that also stand above the first mark do, unless they also stand below the last.
    """

    def shared(ours: Sequence[Box], theirs: Sequence[Box]) -> int:
        pairs = zip(ours, theirs, strict=False)
        alike = [_outline(page, one) == _outline(page, other) for one, other in pairs]
        return [*alike, False].index(False)

    return min(shared(above[::-1], between[::-1]), len(between) - shared(below, between))


def _outline(page: Page, box: Box) -> tuple[str, str]:
    return style_of(box), style_of(page.lines[box.first_line].box)
