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
MOMENTS = re.compile(
    r"\d(?:\d?:\d\d(?!\d)|[./-] ?\d\d?[./-] ?\d\d|\d{3} ?年|月 ?\d|(?:st|nd|rd|th) [A-Z]"
    r"| ?(?:[秒天日周週年月]|分[钟鐘]?|[个個]月|小[时時]|時間|星期) ?前|(?:분|시간|일|달|년) 전)"
    r"|\b(?:ago|назад|temu|geleden|lalu|önce|[yY]esterday|[gG]estern|just now)\b"
    r"|[昨前]天|刚刚|半小时前|\b(?:[vV]or|[iI]l y a|[hH]ace|[hH]á) (?:\d|eine|un|um)"
    r"|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.? '?\d"
    r"|^\d\d? ?(?:[mhdwy]|mo|yr)$|(?<![\d-])[01]\d-[0-3]\d(?![\d-])"
)
# The day on which the poster joined, or that of the last reply or visit.
_OTHER_DAY = re.compile(
    r"\b(?:last|latest|letzte|zuletzt|join|regist|seit|since|inscri|dernière)|最[后後近]|注册|註冊|加入",
    re.IGNORECASE,
)
# A calendar leaf: the day above its month, or month and day above their year.
_TORN_DATE = re.compile(
    r"(?<![\d:./-])(?:(?P<day>\d\d?) (?P<month>\d{4}[-./]\d\d?)"
    r"|(?P<rest>\d\d[-./]\d\d) (?P<year>20\d\d))(?![\d./-])"
)
_DIGIT = re.compile(r"\d|$")

Readings = tuple[date, date]  # the likelier, and that with day and month swapped if it can be


def is_stamp(block: Block, before: str = "") -> bool:
    """Whether a line, under the line `before`, tells when something was written."""
    return _tells_time(block) and not _OTHER_DAY.search(_label(block.text, before))


def _tells_time(block: Block) -> bool:
    if block.length > STAMP_LENGTH or block.kind == CODE:
        return False
    if any(box.context & context.TIME for box in block.owners):
        return True
    if (block.inner.cues | block.inner_cues) & MOMENT and block.digits:
        return True
    if block.prose and (block.ends_sentence or block.digits < 0.08) and not block.link_length:
        return False
    return (block.has_year and block.length < 30) or MOMENTS.search(block.text) is not None


def _label(text: str, before: str) -> str:
    """The words before a line's first digit, with the line above if that is only a label."""
    digit = _DIGIT.search(text)
    words = text[: digit.start() if digit else 0][-30:]
    is_label = len(words) < 12 and len(before) < 24 and not any(map(str.isdigit, before))
    return f"{before} {words}" if is_label else words


def best_date(
    lines: Sequence[Block], boxes: Iterable[Box], place: int, reader: DateReader
) -> Readings | None:
    """Of the dates that the lines show or the boxes state, that of the text in block `place`."""
    found = [
        (worth - abs(at - place) / 100 - 0.6 * (at > place), readings)
        for worth, at, readings in _dates(lines, boxes, reader)
        if worth > -2
    ]
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _dates(
    lines: Sequence[Block], boxes: Iterable[Box], reader: DateReader
) -> Iterator[tuple[float, int, Readings]]:
    doubts: dict[int, float] = {}
    shown: dict[int, set[date]] = {}
    before = ""
    for block in lines:
        if _tells_time(block):
            text = with_plain_digits(block.text)
            doubts[block.index] = doubt = _doubt(_label(text, before), block.inner)
            if mentions := reader.mentions(text) or list(filter(None, [reader.relative(text)])):
                first, *rest = mentions
                swapped = rest[0] if rest and rest[0].form == "swapped" else first
                worth = isinstance(first.value, datetime) - doubt - (first.form == "relative")
                if first.form != "relative":
                    shown[block.index] = {day_of(first.value), day_of(swapped.value)}
                yield worth, block.index, (first.value, swapped.value)
        before = block.text
    for box in boxes:
        if box.tag == "time" or box.cues & MOMENT or (box.first in doubts and not box.is_block):
            for name in _ATTRIBUTES:
                if (stated := box.element.attr(name)) and (value := reader.value(stated)):
                    doubt = max(doubts.get(box.first, 0.0), _doubt(_label(stated, ""), box))
                    # Around midnight, the day that the reader sees is not that of UTC.
                    doubt += 2 * (box.first in shown and day_of(value) not in shown[box.first])
                    yield 1.5 - doubt, box.first, (value, value)
                    break


def _doubt(label: str, box: Box) -> float:
    if _OTHER_DAY.search(label):
        return 4.0
    if label_before(label, len(label), 0) in (MODIFIED, UNRELATED):
        return 1.8
    return 1.0 if (box.cues | box.up().cues) & (EDITED | STANDING) else 0.0


def in_one_order(readings: Sequence[Readings | None]) -> list[date | None]:
    """A page writes all its dates one way: that in which they lie closer together."""

    def spread(dates: list[date | None]) -> int:
        days = (day_of(value).toordinal() for value in dates if value)
        return sum(abs(later - earlier) for earlier, later in pairwise(days))

    likelier, swapped = ([both[way] if both else None for both in readings] for way in (0, 1))
    return swapped if 2 * spread(swapped) < spread(likelier) else likelier


def listed_date(text: str, boxes: Iterable[Box], reader: DateReader) -> date | None:
    """The date of an entry, from the text beside its title or from what its boxes state."""
    text = _TORN_DATE.sub(_mend, with_plain_digits(text))
    shown = next(iter(reader.mentions(text)), None) or reader.relative(text)
    stated = best_date((), boxes, 0, reader)
    if stated and (shown is None or shown.form == "relative" or shown.value == day_of(stated[0])):
        return stated[0]
    return shown.value if shown else None


def _mend(torn: re.Match[str]) -> str:
    return f"{torn['month']}-{torn['day']}" if torn["day"] else f"{torn['year']}-{torn['rest']}"
