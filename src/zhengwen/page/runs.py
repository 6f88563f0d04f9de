"""Runs of like records: the posts of a thread, the comments on an article, the entries of a list.

A run is found from its marks, which are alike and of which each record has one: the link of an
entry, the date or the name on a post. A record is all that lies around one mark and no other.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from zhengwen.page.model import Block, Box, Page
from zhengwen.vocabulary.records import STATES

MOST_SIBLINGS = 8  # that one record is spread over
SLOT_DEPTH = 5
SLOT_CLASSES = 2
_NUMBER = re.compile(r"[-_]?\d+")

Span = tuple[int, int]  # of Page.blocks
Gap = tuple[list[Box], list[Box]]


@dataclass(slots=True)
class Record:
    """Neighbouring siblings, with their ranges in `Page.boxes` and `Page.blocks`."""

    mark: Box
    top: Box  # the sibling that holds the mark
    start: int
    end: int
    first: int
    last: int

    @classmethod
    def of(cls, page: Page, mark: Box, top: Box) -> Record:
        return cls(mark, top, top.index, top.end, top.first, _block_end(page, top))

    def holds(self, box: Box) -> bool:
        return self.start <= box.index < self.end


def style_of(box: Box) -> str:
    """A box's tag and first class, without what tells one record from the next."""
    return _style(box.tag, box.classes)


@lru_cache(maxsize=4096)
def _style(tag: str, classes: str) -> str:
    stems = (_NUMBER.sub("", name) for name in classes.split())
    return next((f"{tag}.{stem}" for stem in stems if stem and stem not in STATES), tag)


def slot_of(box: Box) -> str:
    """Equal for the boxes that play one part in their records, however deep the records nest."""
    slot, named = "", 0
    for _ in range(SLOT_DEPTH):
        style, parent = style_of(box), box.up()
        named += "." in style
        slot += (
            f"{style}:first " if style == "td" and box.index == parent.index + 1 else f"{style} "
        )
        if named == SLOT_CLASSES:
            break
        box = parent
    return slot


def holds(outer: Box, inner: Box) -> bool:
    return outer.index <= inner.index < outer.end


def ancestors(box: Box) -> Iterator[Box]:
    """The box itself, and on up to the root."""
    outer: Box | None = box
    while outer is not None:
        yield outer
        outer = outer.parent


def common_box(one: Box, other: Box) -> Box:
    return next(box for box in ancestors(one) if holds(box, other))


def children(page: Page, box: Box) -> Iterator[Box]:
    index = box.index + 1
    while index < box.end:
        yield page.boxes[index]
        index = page.boxes[index].end


def blocks_of(page: Page, box: Box) -> list[Block]:
    """The blocks that hold any of it."""
    blocks = page.blocks[box.first : box.last + (not box.is_block)]
    if len(blocks) > 1 and not any(holds(box, owner) for owner in blocks[-1].owners):
        blocks.pop()
    return blocks


def _block_end(page: Page, box: Box) -> int:
    """Where its blocks end. An inline box counts the block that it stands in."""
    return box.last if box.is_block else min(max(box.last, box.first + 1), len(page.blocks))


def cut_records(page: Page, marks: Sequence[Box], others: Iterable[Box] = ()) -> list[Record]:
    """The record around each mark, up to the next mark, or one of the `others` of another run.

    Marks come in order, and none lies inside another.
    """
    places = sorted({0, len(page.boxes), *(box.index for box in (*marks, *others))})
    records = []
    families: dict[Box, list[Record]] = {}
    for mark in marks:
        at = bisect_left(places, mark.index)
        before, after = places[at - 1] if at else 0, places[at + 1]
        top = mark
        while (up := top.up()).index > before and up.end <= after:
            top = up
        records.append(Record.of(page, mark, top))
        families.setdefault(top.up(), []).append(records[-1])
    for parent, family in families.items():
        _spread(page, family, _gaps(page, parent, family, places))
    for record in records:
        _reach_up(page, record, places)
    return records


def _reach_up(page: Page, record: Record, places: list[int]) -> None:
    """A record that shares its box with its replies starts where that box does."""
    at = bisect_left(places, record.mark.index)
    if at and places[at + 1] < len(page.boxes):
        is_answered = page.boxes[places[at + 1]].depth > record.mark.depth
        for box in islice(ancestors(record.top), 1, 3) if is_answered else ():
            if box.index > places[at - 1] and record.first >= record.mark.first:
                record.start, record.first = box.index, box.first


def _gaps(page: Page, parent: Box, family: list[Record], places: list[int]) -> list[Gap]:
    """For each record, the siblings with text and no mark that stand above it, and those below."""
    gaps: list[Gap] = []
    free: list[Box] = []
    for child in children(page, parent):
        if len(gaps) < len(family) and child is family[len(gaps)].top:
            gaps.append((free, free := []))
        elif bisect_left(places, child.index) < bisect_left(places, child.end):
            free = []
        elif child.length or child.tag == "a":
            free.append(child)
    return gaps or [([], [])]


def _spread(page: Page, family: list[Record], gaps: list[Gap]) -> None:
    """Share out the siblings that hold no mark: the `dd` after a `dt`, the second of two rows."""
    kinds = [(record.top.tag, record.mark.depth) for record in family]
    counts = Counter(kinds)
    peers = [gap for gap, kind in zip(gaps, kinds, strict=True) if counts[kind] > 1]
    lead = trail = 0
    if peers:
        between = min((below for _, below in peers[:-1]), key=len)
        lead = _lead(page, peers[0][0], between, peers[-1][1])
        trail = len(between) - lead
    for record, kind, (above, below) in zip(family, kinds, gaps, strict=True):
        if counts[kind] > 1:
            above = above[-lead:] if lead else []
            is_last = below is peers[-1][1]
            below = below[: trail if is_last or not trail else len(below) - lead]
        elif record is not family[0]:
            above = []
        if above:
            opener = above[-MOST_SIBLINGS:][0]
            record.start, record.first = opener.index, opener.first
        if below:
            closer = below[:MOST_SIBLINGS][-1]
            record.end, record.last = closer.end, _block_end(page, closer)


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
    return style_of(box), style_of(page.lines[box.first_line].box) if box.length else ""
