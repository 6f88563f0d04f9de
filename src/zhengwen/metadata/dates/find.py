"""Gathers a page's dates, looking further only when the usual places give none."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, datetime

from zhengwen.metadata.dates import stated
from zhengwen.metadata.dates.grammar import DateReader, day_of
from zhengwen.metadata.dates.labels import MODIFIED
from zhengwen.metadata.dates.shown import ShownDates
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.layout import Layout
from zhengwen.metadata.ranking import Finding, note_agreement
from zhengwen.page.model import Page

FIRST_WEB_YEAR = 1995
MAX_FAR_BLOCKS = 1500
FAR_LINE_LENGTH = 120
MIN_SCORE = -1.0
MIN_MODIFIED_SCORE = -4.0

_DECLARED = frozenset(("meta published", "json-ld published"))
_USUAL = _DECLARED | {"shown opening"}


def find_dates(
    page: Page, declared: Declared, layout: Layout, reader: DateReader, url: str
) -> list[Finding[date]]:
    found = stated.meta_dates(declared, reader) + stated.json_ld_dates(declared, reader)
    if in_url := stated.url_date(url, reader):
        found.append(in_url)
    days = {day_of(each.value) for each in found}
    if days and reader.year is None:
        reader.year = min(days).year
    shown = ShownDates(layout, reader, days)
    near = layout.opening
    if not any(each.features[0] in _DECLARED for each in found):
        near = sorted(layout.opening + layout.closing)
    shown.read_blocks(near)
    shown.read_boxes(layout.boxes_at(near))
    if not any(each.features[0] in _USUAL for each in found + shown.found):
        seen = set(near)
        far = layout.blocks[max(layout.anchor - MAX_FAR_BLOCKS, 0) : layout.end + MAX_FAR_BLOCKS]
        shown.read_blocks(
            [b.index for b in far if 5 < b.length < FAR_LINE_LENGTH and b.index not in seen]
        )
        shown.read_boxes([b for b in layout.boxes if b.tag == "time" and b.first not in seen])
        found += stated.script_dates(page, reader)
    shown.note_lists()
    found += shown.found
    note_agreement(found)
    _note_order(found, url, declared.first("og:image") or "")
    return found


def _note_order(found: list[Finding[date]], url: str, image: str) -> None:
    days = sorted({day_of(each.value) for each in found})
    hints = (("url", stated.url_month(url)), ("image", stated.url_month(image)))
    notes: dict[object, list[str]] = {}
    for place, day in enumerate(days):
        order = "only" if len(days) == 1 else "earliest" if not place else "later"
        notes[day] = features = ["any", f"{order} day"]
        if place and (day - days[place - 1]).days == 1:
            features.append("day after another")
        if day.year < FIRST_WEB_YEAR:
            features.append("before the web")
        for source, (year, month) in hints:
            if year is not None:
                agrees = year == day.year and month in (None, day.month)
                features.append(f"{'with' if agrees else 'against'} {source} month")
    for each in found:
        each.features += notes[each.key]


def is_modified(found: Finding[date]) -> bool:
    return found.features[0].endswith(MODIFIED)


def choose_published(ranked: Sequence[Finding[date]]) -> Finding[date] | None:
    """The best day, as its most exact finding gives it."""
    if not ranked or ranked[0].score < MIN_SCORE:
        return None
    best = ranked[0]
    kinds = {each.features[0] for each in ranked if each.key == best.key}
    if not kinds & _DECLARED and any(kind.endswith(MODIFIED) for kind in kinds):
        # The day of a change stands in for publication only when no earlier day is known.
        earlier = (each for each in ranked if day_of(each.value) < day_of(best.value))
        best = next((each for each in earlier if _says_published(each)), best)
    same_day = [each for each in ranked if each.key == best.key]
    return _most_exact([each for each in same_day if not is_modified(each)] or same_day)


def _says_published(found: Finding[date]) -> bool:
    is_labelled = "label published" in found.features and found.score > MIN_MODIFIED_SCORE
    return is_labelled or found.features[0] in _DECLARED


def choose_modified(
    ranked: Sequence[Finding[date]], published: date | None
) -> Finding[date] | None:
    changes = [
        each
        for each in ranked
        if is_modified(each)
        and (published is None or day_of(each.value) >= day_of(published))
        and (each.block is None or each.score > MIN_MODIFIED_SCORE)
    ]
    declared = [each for each in changes if each.block is None] or changes
    return _most_exact([e for e in changes if e.key == declared[0].key]) if changes else None


def _most_exact(findings: list[Finding[date]]) -> Finding[date]:
    return max(findings, key=_exactness)


def _exactness(found: Finding[date]) -> int:
    value = found.value
    if not isinstance(value, datetime):
        return 1
    # Templates fill a missing time with midnight, and "3 hours ago" is rounded.
    if found.origin == "relative":
        return 2
    if not (value.hour or value.minute or value.second):
        return 2
    return 4 if value.tzinfo else 3
