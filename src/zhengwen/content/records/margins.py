"""The lines around each record, where its date and its poster's name may stand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from zhengwen.methods.learned.records.candidates import BOX, Candidate
from zhengwen.page.model import Block, Box, Page

REACH = 24  # lines


@dataclass(slots=True)
class Margin:
    """A line near a record. `features` say where it stands."""

    block: Block
    kind: str  # of the record
    side: str
    is_own_text: bool  # below the record, and no nearer to the next one
    features: tuple[str, ...]


def margins_of(page: Page, records: Sequence[Candidate]) -> list[list[Margin]]:
    neighbours = zip((None, *records), records, (*records[1:], None), strict=False)
    return [list(_margins(page, *three)) for three in neighbours]


def _margins(
    page: Page, before: Candidate | None, record: Candidate, after: Candidate | None
) -> Iterator[Margin]:
    start = min(max(before.last if before else 0, record.first - REACH), record.first)
    end = min(after.first if after else len(page.lines), record.last + REACH)
    kind = "post" if record.form >= BOX else "entry"
    for block in (*page.lines[start : record.first + 1], *page.lines[record.last : end]):
        side, rival, gap = "above", before, record.first - block.line
        if gap < 0:
            side, rival, gap = "below", after, block.line - record.last + 1
        elif not gap:
            side, rival = "opening", None
        ours = meeting(record.box, block)
        theirs = meeting(rival.box, block).depth if rival else None
        nearer = "alone" if theirs is None else (ours.depth > theirs) - (ours.depth < theirs)
        others = (ours.last_line - ours.first_line - (record.last - record.first)).bit_length()
        is_far = not rival and (not before or meeting(before.box, block).depth >= ours.depth)
        is_own = side == "below" and nearer != -1 and not (is_far and gap > 2)
        yield Margin(
            block, kind, side, is_own, _place(kind, side, nearer, gap.bit_length(), others)
        )


@cache
def _place(kind: str, side: str, nearer: object, gap: int, others: int) -> tuple[str, ...]:
    return f"{kind} {side} {nearer}", f"{side} by {gap}", f"among {others}", f"nearer {nearer}"


def meeting(box: Box, block: Block) -> Box:
    """The innermost box around both."""
    while not box.first_line <= block.line < box.last_line:
        box = box.up()
    return box


def note_regularity(found: Sequence[Sequence[tuple[Hashable, object, list[str]]]]) -> None:
    """Tell each finding how many records have one in its place, and whether their values differ.

    For each record, `found` has its findings' places, values and features. No two share a place.
    """
    places = Counter([place for own in found for place, _, _ in own])
    variety = Counter([place for place, _ in {each[:2] for own in found for each in own}])
    notes = {}
    for place, count in places.items():
        notes[place] = note = [
            "in all" if count == len(found) else f"in {4 * count // len(found)}/4"
        ]
        if count > 1:
            note.append(f"varies {(3 * variety[place] - 1) // count * (variety[place] > 1)}")
            note.append(f"constant {min(count, 4)}" if variety[place] == 1 else "changing")
    for own in found if len(found) > 1 else ():
        for place, _, features in own:
            features += notes[place]
