"""Gathers a page's dates, looking further only when the usual places give none."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta

from zhengwen.metadata.dates import stated
from zhengwen.metadata.dates.decoys import BY_SITE_NOTICE
from zhengwen.metadata.dates.grammar import DateReader, day_of
from zhengwen.metadata.dates.labels import MODIFIED
from zhengwen.metadata.dates.shown import SECTION_NUMBER, ShownDates
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.landmarks import IN_BYLINE, MAYBE_DATE, Landmarks
from zhengwen.metadata.ranking import CONFIRMED, Finding, note_agreement
from zhengwen.page.model import Page

FIRST_WEB_YEAR = 1995
AFTER_START = 4  # blocks; with a declared date, the page is read no further
BYLINE_LENGTH = 120
MIN_SCORE = -1.5
MIN_MODIFIED_SCORE = -4.0
SURE_SCORE = 1.5

_FURTHEST_ZONES = (timedelta(hours=-8), timedelta(), timedelta(hours=9))
_NUMBER = re.compile(r"[1-9]\d*")
_DECLARED = frozenset(("meta published", "json-ld published"))
SWAPPED = "form swapped"
_DOUBTFUL = frozenset((BY_SITE_NOTICE, SECTION_NUMBER))
_OF_SIGNING = frozenset(("in brackets", "label signed"))
_USUAL = _DECLARED | {"shown opening"}


def is_confirmed(found: list[Finding[date]], marks: Landmarks) -> bool:
    """Whether the page declares one moment of publication, and its byline shows no other day.

    If so, the findings for it are put first.
    """
    published = [each for each in found if each.features[0] in _DECLARED]
    days = {each.key for each in found if not is_modified(each)}
    if len(days) != 1 or "has time" not in [each.features[1] for each in published]:
        return False
    day = published[0].value
    is_sure = not isinstance(day, datetime) or not _is_utc(day) or 8 <= day.hour < 22
    most_years = 2 if any(map(is_modified, found)) else 1  # a second may be of a change
    for block, hints in marks.lines:
        if block.index > max(marks.start, marks.anchor):
            break
        if hints & MAYBE_DATE and block.index != marks.headline and block.length <= BYLINE_LENGTH:
            numbers = _NUMBER.findall(block.text)
            if str(day.day) in numbers and 0 < numbers.count(str(day.year)) <= most_years:
                is_sure = True
            elif 4 in map(len, numbers):
                return False
    if not is_sure:
        return False
    for each in found:
        each.score = 0.0 if is_modified(each) else CONFIRMED
    found.sort(key=lambda each: each.features[0] not in _DECLARED)
    return True


def find_dates(
    found: list[Finding[date]],
    page: Page,
    declared: Declared,
    marks: Landmarks,
    reader: DateReader,
) -> list[Finding[date]]:
    """The stated dates that were `found`, and their rivals."""
    if found and reader.year is None:
        reader.year = min(each.value.year for each in found)
    shown = ShownDates(marks, reader)
    is_declared = any(each.features[0] in _DECLARED for each in found)
    shown.read_near(max(marks.start, marks.anchor) + AFTER_START if is_declared else None)
    if not any(each.features[0] in _USUAL for each in found + shown.found):
        if reader.now is not None:
            shown.read_relative_lines()
        if all(is_modified(each) for each in found + shown.found):
            found += stated.script_dates(page, reader)
            shown.read_far()
    found = _without_unlikely_readings(found + shown.found, declared.url)
    # What may be no date of the article at all must not count against one that is.
    plain = [each for each in found if _DOUBTFUL.isdisjoint(each.features)]
    doubtful = [each for each in found if not _DOUBTFUL.isdisjoint(each.features)]
    for rivals in filter(None, (plain, doubtful)):
        note_agreement(rivals)
        _note_order(rivals, declared.url, declared.first("og:image") or "")
    return found


def _without_unlikely_readings(found: list[Finding[date]], url: str) -> list[Finding[date]]:
    """3/4/2020 is read against the language's custom only where another place speaks for that."""
    months = {(each.value.year, each.value.month) for each in found if SWAPPED not in each.features}
    known = {*months, stated.url_month(url)}
    return [e for e in found if SWAPPED not in e.features or (e.value.year, e.value.month) in known]


def _note_order(found: list[Finding[date]], url: str, image: str) -> None:
    days = sorted({day_of(each.value) for each in found})
    hints = (("url", stated.url_month(url)), ("image", stated.url_month(image)))
    said = {day_of(each.value) for each in found if is_said_published(each)}
    others = [day_of(each.value) for each in found if not is_modified(each)]
    notes: dict[object, list[str]] = {}
    for place, day in enumerate(days):
        order = "only" if len(days) == 1 else "earliest" if not place else "later"
        notes[day] = features = ["any", f"{order} day"]
        if day not in others and min(others, default=day) < day:
            features.append("changed after another day")
        if said:
            features.append(f"{'with' if day in said else 'against'} said published")
        if day.year < FIRST_WEB_YEAR:
            features.append("before the web")
        for source, (year, month) in hints:
            if year is not None:
                agrees = year == day.year and month in (None, day.month)
                features.append(f"{'with' if agrees else 'against'} {source} month")
    for each in found:
        each.features += notes[each.key]
        # A decision or a speech is dated by the day of its signing, and published later.
        if said - {each.key} and not _OF_SIGNING.isdisjoint(each.features):
            each.features.append("signed before publication")


def _is_utc(value: date) -> bool:
    return isinstance(value, datetime) and value.tzinfo is UTC


def is_modified(found: Finding[date]) -> bool:
    return found.features[0].endswith(MODIFIED)


def is_said_published(found: Finding[date]) -> bool:
    return found.features[0] in _DECLARED or "label published" in found.features


def choose_published(ranked: Sequence[Finding[date]]) -> Finding[date] | None:
    """The best day, as its most exact finding gives it."""
    if not ranked or ranked[0].score < MIN_SCORE:
        return None
    if ranked[0].origin == "selector":
        return ranked[0]
    best = _as_shown(ranked[0], ranked)
    same_day = [each for each in ranked if each.key == best.key]
    return max([each for each in same_day if not is_modified(each)] or same_day, key=_exactness)


def _as_shown(best: Finding[date], ranked: Sequence[Finding[date]]) -> Finding[date]:
    """A moment declared in UTC may fall on another day where the page was published."""
    same_day = [each.value for each in ranked if each.key == best.key and not is_modified(each)]
    moment = next((each for each in same_day if _is_utc(each)), None)
    if not isinstance(moment, datetime):
        return best
    local_days = {(moment + offset).date() for offset in _FURTHEST_ZONES}
    for each in ranked:
        is_shown = each.block is not None and each.score > SURE_SCORE and each.key in local_days
        is_zoned = each.value == moment and not _is_utc(each.value)
        if (is_shown or is_zoned) and not is_modified(each):
            return each
    return best


def choose_modified(
    ranked: Sequence[Finding[date]], published: date | None
) -> Finding[date] | None:
    changes = [
        each
        for each in ranked
        if is_modified(each)
        and published is not None
        and day_of(each.value) >= day_of(published)
        and BY_SITE_NOTICE not in each.features
        and (each.block is None or each.score > MIN_MODIFIED_SCORE or IN_BYLINE in each.features)
    ]
    declared = [each for each in changes if each.block is None] or changes
    return max([e for e in changes if e.key == declared[0].key], key=_exactness, default=None)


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
