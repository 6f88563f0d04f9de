"""Proposes the lines beside a post or an entry as its date, and reads the one that is chosen."""

from __future__ import annotations

import re
from collections.abc import Container, Hashable, Iterator, Sequence
from datetime import date
from itertools import pairwise

from zhengwen.content.records.margins import Margin, note_regularity
from zhengwen.metadata.dates.grammar import DateReader, day_of
from zhengwen.metadata.dates.labels import MODIFIED, UNRELATED, label_before
from zhengwen.metadata.dates.numerals import with_plain_digits
from zhengwen.metadata.ranking import Finding
from zhengwen.methods.learned.records.candidates import tells_time
from zhengwen.page import context
from zhengwen.page.model import Block, Page
from zhengwen.vocabulary.records import EDITED, MOMENT, POSTER, QUOTED, SIGNATURE, STANDING

CROWDED = 60  # a line with more pieces is a whole list, and dates none of its links

_ATTRIBUTES = ("datetime", "title", "data-time", "data-timestamp", "data-date", "content")
_CUES = (MOMENT, EDITED, STANDING, POSTER, QUOTED | SIGNATURE)
# A calendar leaf: the day above its month, or month and day above their year.
_TORN_DATE = re.compile(
    r"(?P<day>\d\d?) (?P<month>\d{4}[-./]\d\d?)|(?P<rest>\d\d[-./]\d\d) (?P<year>20\d\d)"
)
_DIGIT = re.compile(r"\d|$")
_CLOCK = re.compile(r"\d:\d\d")
_YEAR = re.compile(r"(?<!\d)(?:199|20[0-4])\d(?!\d)")  # by piece: a name may end in figures
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\W\d]+")

Readings = tuple[date, date]  # the likelier, and that with day and month swapped if it can be


def find_dates(page: Page, margins: Sequence[Sequence[Margin]]) -> list[list[Finding[Block]]]:
    """For each record, the lines that may date it."""
    known: dict[Block, list[str]] = {}  # a line between two records is in the margins of both
    found = [list(_dated_lines(page, own, known)) for own in margins]
    note_regularity([[(place, f.value.text, f.features) for place, f in own] for own in found])
    return [[finding for _, finding in own] for own in found]


def _dated_lines(
    page: Page, margins: Sequence[Margin], known: dict[Block, list[str]]
) -> Iterator[tuple[Hashable, Finding[Block]]]:
    seen: list[Hashable] = []
    for margin in margins:
        block = margin.block
        if not tells_time(block) and not (margin.side == "opening" and len(block.pieces) > 1):
            continue
        if margin.kind == "entry" and len(block.pieces) > CROWDED:
            continue
        own = known.get(block) or known.setdefault(block, _wording(page, block))
        features = [*margin.features, *own, f"rank {min(len(seen), 3)}"]
        # On a forum's index the later, more exact time is that of the last reply.
        features += [f"{margin.kind} {feature}" for feature in features[-5:]]
        place = (margin.side, block.shape.index)
        yield (
            (place, seen.count(place)),
            Finding(block, block.text, "byline", features, block.index),
        )
        seen.append(place)


def _wording(page: Page, block: Block) -> list[str]:
    above, digit = page.lines[max(block.line - 1, 0)], _DIGIT.search(block.text)
    words = block.text[: digit.start() if digit else 0][-30:]
    if len(words) < 3 and not above.digits:
        words = above.text[-20:]  # a label may have a line of its own
    cues = block.inner_cues | block.inner.cues | block.inner.up().cues
    has_year = _YEAR.search(" ".join(block.pieces)) is not None
    return [
        *[f"after {word}" for word in _WORD.findall(words.lower())[-3:]],
        *[f"before {word}" for word in _WORD.findall(block.text[-12:].lower())[-1:]],
        *[f"named {bits}" for bits in _CUES if cues & bits],
        f"label {label_before(words, len(words), 0)}",
        f"clock {_CLOCK.search(block.text) is not None} year {has_year}",
        f"digits {min(int(10 * block.digits), 3)} length {block.length.bit_length()}",
        f"time {any(owner.context & context.TIME for owner in block.owners)}",
        f"sentence {block.ends_sentence}",
    ]


def read_date(
    page: Page, block: Block | None, reader: DateReader, title: Container[str] = ()
) -> Readings | None:
    """The date that the line shows or its boxes state. Its `title` may speak of other days."""
    if block is None:
        return None
    text = with_plain_digits(" ".join(p.strip() for p in block.pieces if p not in title).strip())
    if torn := _TORN_DATE.fullmatch(f"{page.lines[block.line - 1].text} {text}"):
        text = f"{torn['month']}-{torn['day']}" if torn["day"] else f"{torn['year']}-{torn['rest']}"
    mentions = reader.mentions(text)
    own = [m for m in mentions if label_before(text, m.start, 0) not in (MODIFIED, UNRELATED)]
    shown = [m.value for m in own or mentions if m.start == (own or mentions)[0].start]
    for box in dict.fromkeys(box for owner in block.owners for box in (owner, owner.up())):
        for name in _ATTRIBUTES if box.tag != "a" or box.length < 30 else ():
            stated = reader.value(box.element.attr(name) or "")
            # Around midnight, the day that the reader sees is not that of UTC.
            if stated and (not shown or day_of(stated) in map(day_of, shown)):
                return stated, stated
    if shown:
        return shown[0], shown[-1]
    relative = reader.relative(text)
    return (relative.value, relative.value) if relative else None


def in_one_order(readings: Sequence[Readings | None]) -> list[date | None]:
    """A page writes all its dates one way: that in which they lie closer together."""

    def spread(dates: list[date | None]) -> int:
        days = (day_of(value).toordinal() for value in dates if value)
        return sum(abs(later - earlier) for earlier, later in pairwise(days))

    likelier, swapped = ([both[way] if both else None for both in readings] for way in (0, 1))
    return swapped if 2 * spread(swapped) < spread(likelier) else likelier
