"""The dates on posts and entries."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import pairwise

from zhengwen.metadata.dates.grammar import DateReader, day_of
from zhengwen.metadata.dates.labels import MODIFIED, UNRELATED, label_before
from zhengwen.metadata.dates.numerals import with_plain_digits
from zhengwen.page import context
from zhengwen.page.model import CODE, Block, Box
from zhengwen.vocabulary.records import EDITED, MOMENT, STANDING

STAMP_LENGTH = 160
_ATTRIBUTES = ("datetime", "title", "data-time", "data-timestamp", "data-date", "content")
# Wider than the grammar: it shows that a line tells the time, even one that cannot be read.
_MOMENT = re.compile(
    r"\d(?:\d?:\d\d(?!\d)|[./-] ?\d\d?[./-] ?\d\d|\d{3} ?年|月 ?\d| ?(?:[秒天日周週年月]|分[钟鐘]?|个月"
    r"|個月|小[时時]|時間|星期) ?前|(?:분|시간|일|달|년) 전|(?:st|nd|rd|th) [A-Z])"
    r"|\b(?:ago|назад|temu|geleden|lalu|önce|[yY]esterday|[gG]estern|just now)\b|[昨前]天|刚刚|半小时前"
    r"|\b(?:[vV]or|[iI]l y a|[hH]ace|[hH]á) (?:\d|eine|un|um)"
    r"|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.? '?\d"
    r"|^\d\d? ?(?:[mhdwy]|mo|yr)$|(?<![\d-])[01]\d-[0-3]\d(?![\d-])"
)
_LAST = re.compile(r"\b(?:last|latest|letzte|join|seit|since|inscri)|最[后後近]", re.IGNORECASE)

Readings = tuple[date, date]  # the likelier, and that with day and month swapped if it can be


def is_stamp(block: Block) -> bool:
    """Whether a line tells when something was written, and is no sentence about a date."""
    if block.length > STAMP_LENGTH or block.kind == CODE:
        return False
    if block.context & context.TIME or any(box.context & context.TIME for box in block.owners):
        return True
    is_named = (block.inner.cues | block.inner_cues) & MOMENT
    if is_named and block.digits:
        return True
    if block.prose and (block.ends_sentence or block.digits < 0.08) and not block.link_length:
        return False
    return (block.has_year and block.length < 30) or _MOMENT.search(block.text) is not None


def dates_in(
    lines: Sequence[Block], boxes: Iterable[Box], reader: DateReader
) -> Iterator[tuple[float, int, Readings]]:
    """Each date that the lines show or the boxes state: how likely it is theirs, and its block."""
    doubts: dict[int, float] = {}
    before = ""
    for block in lines:
        if is_stamp(block):
            text = with_plain_digits(block.text)
            mentions = reader.mentions(text) or list(filter(None, [reader.relative(text)]))
            doubt = _doubt(text[: mentions[0].start if mentions else 20] or before, block.inner)
            doubts[block.index] = doubt
            if mentions:
                first, *rest = mentions
                swapped = rest[0] if rest and rest[0].form == "swapped" else first
                worth = isinstance(first.value, datetime) - doubt - (first.form == "relative")
                yield worth, block.index, (first.value, swapped.value)
        before = block.text if block.length < 30 else ""
    for box in boxes:
        is_named = box.tag == "time" or box.cues & MOMENT
        if is_named or (box.first in doubts and not box.is_block):
            for name in _ATTRIBUTES:
                if (stated := box.element.attr(name)) and (value := reader.value(stated)):
                    doubt = doubts.get(box.first, 0.0) or _doubt(stated[:20], box)
                    yield 1.5 - doubt, box.first, (value, value)
                    break


def _doubt(label: str, box: Box) -> float:
    """Against the day on which the poster joined, or that of an edit or of the last reply."""
    if _LAST.search(label) or label_before(label, len(label), 0) in (MODIFIED, UNRELATED):
        return 4.0
    return 1.0 if (box.cues | box.up().cues) & (EDITED | STANDING) else 0.0


def in_one_order(readings: Sequence[Readings | None]) -> list[date | None]:
    """A page writes all its dates one way: that in which they lie closer together."""

    def spread(dates: list[date | None]) -> int:
        days = (day_of(value).toordinal() for value in dates if value)
        return sum(abs(later - earlier) for earlier, later in pairwise(days))

    likelier, swapped = ([both[way] if both else None for both in readings] for way in (0, 1))
    return swapped if 2 * spread(swapped) < spread(likelier) else likelier
