"""Reads dates as people and programs write them."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from zhengwen.metadata.dates.clock import home_zone, with_time
from zhengwen.metadata.dates.locales import find_relative, month_number
from zhengwen.metadata.dates.numerals import with_plain_digits

FIRST_YEAR, LAST_YEAR = 1800, 2099
FIRST_TIMESTAMP, LAST_TIMESTAMP = 788_918_400, 4_102_444_799  # 1995 to 2099
MAX_VALUE_LENGTH = 80
DATE_LINE_LENGTH = 60
_CENTURY_TURN = 70  # two-digit years under this are 20xx
_MINGUO_OFFSET, _BUDDHIST_OFFSET = 1911, 543
_PLACEHOLDERS = frozenset((date(1970, 1, 1), date(1969, 12, 31), date(1900, 1, 1)))

_WORD = r"[^\s\d,./:|()\-]{2,12}(?:\.[^\s\d.])?"
_ORDINAL = r"(?:st|nd|rd|th|er|o(?![a-z])|°|\.)?+"
# Every form starts at a digit, so that the search passes quickly over words.
_DATE = re.compile(
    r"\d(?<!\d\d)(?:"
    r"(?P<ymd>\d{1,3} ?[年년] ?(\d\d?) ?[月월] ?(\d\d?)(?!\d) ?[日号號일]?"
    r"|(?:\d{2,3} ?[-/.\\]|\d{3}(?= \d\d ?/ ?\d\d\b(?!/))) ?(\d\d?) ?[-/.\\] ?(\d\d?)(?!\d(?!\d:)))"
    r"|(?P<numeric>\d? ?([-/.]) ?(\d\d?) ?\7 ?(\d{4}|\d\d)(?!\d|[.:]\d))"
    rf"|(?P<day_first>\d?{_ORDINAL}[ /-]{{0,2}}(?:de |of |tháng )?({_WORD}|(?<=tháng )\d\d?)"
    r"\.?,?[ /-]{0,2}(?:del? |năm )?(\d{4})(?!\d))"
    rf"|(?P<month_first>\d?{_ORDINAL}(?: ?, ?| )"
    r"(?:\d\d:\d\d:\d\d (?:[A-Z]{3} )?)?(\d{4})(?!\d))"
    rf"|(?P<year_first>\d{{3}}\.?[ /-]({_WORD})\.?[ /-](\d\d?)(?!\d))"
    r"|(?P<yearless>\d?(?:[月월] ?(\d\d?)[日일]|[-/](\d\d)(?= \d\d?:\d\d)))"
    r")"
)
_LEADING_NUMBER = re.compile(r"\d+")
_WORD_BEFORE = re.compile(r"([^\W\d_]{3,12})\.?,? ?$")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:(?:T| \d\d:)\d\d:\d\d[\d:.+Z-]*)?")
_COMPACT = re.compile(r"((?:19|20)\d{6})(?:T?(\d{4}(?:\d\d)?Z?))?")
_TIMESTAMP = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")


@dataclass(slots=True)
class Mention:
    """A date in a text. `form` says how it was written, and so how sure the reading is."""

    value: date
    start: int
    end: int
    form: str


def day_of(value: date) -> date:
    return value.date() if isinstance(value, datetime) else value


class DateReader:
    """Reads dates for one page.

    `tag` is its language tag, `now` the time of its fetch, and `year` the year in its address.
    """

    def __init__(self, tag: str | None, now: datetime | None = None, year: int | None = None):
        self.language, _, region = (tag or "").partition("-")
        self.is_month_first = self.language in ("en", "") and region in ("", "US", "PH")
        zone = home_zone(self.language)
        if now is not None and now.tzinfo is not None and zone is not None:
            with suppress(OverflowError):
                now = now.astimezone(zone)
        self.now = now
        self.year = year
        self._values: dict[str, date | None] = {}

    def mentions(self, text: str) -> list[Mention]:
        """The dates in a text that has passed through `with_plain_digits`."""
        found = []
        position = 0
        while match := _DATE.search(text, position):
            # What is no date, as "30 updated 2023" is not, may overlap one.
            position = match.start() + 1
            start, readings = self._readings(match, text)
            for year, month, day, form in readings:
                if (value := self._day(year, month, day)) is not None:
                    value, end = with_time(value, text, start, match.end(), self.language)
                    if form == "month_first" and ":" in match[0]:
                        after_day = text.index(" ", match.start())
                        value = with_time(value, text, start, after_day, self.language)[0]
                    found.append(Mention(value, start, end, form))
                    position = end
        return found

    def relative(self, text: str) -> Mention | None:
        found = find_relative(text, self.language, self.now) if self.now is not None else None
        if found is None:
            return None
        value, start, end = found
        if not isinstance(value, datetime):
            value, end = with_time(value, text, start, end, self.language)
        return Mention(value, start, end, "relative")

    def value(self, text: str) -> date | None:
        """The date in an attribute or a JSON value, which may be compact or a Unix timestamp."""
        if text not in self._values:
            self._values[text] = self._value(text.strip()[:MAX_VALUE_LENGTH])
        return self._values[text]

    def _value(self, text: str) -> date | None:
        if compact := _COMPACT.fullmatch(text):
            text = "T".join(filter(None, compact.groups()))
        with suppress(ValueError):
            if compact or _ISO.fullmatch(text):
                moment = datetime.fromisoformat(text)
                day = self._day(moment.year, moment.month, moment.day)
                if day is None or len(text) <= len("2000-01-01"):
                    return day
                return moment.replace(microsecond=0) if moment.microsecond else moment
        if match := _TIMESTAMP.fullmatch(text):
            if not FIRST_TIMESTAMP <= int(match[1]) <= LAST_TIMESTAMP:
                return None
            moment = datetime.fromtimestamp(int(match[1]), home_zone(self.language) or UTC)
            return moment if self._day(moment.year, moment.month, moment.day) else None
        mentions = self.mentions(with_plain_digits(text))
        return mentions[0].value if mentions else None

    def _day(self, year: int, month: int | None, day: int) -> date | None:
        if self.language == "th" and year > LAST_YEAR:
            year -= _BUDDHIST_OFFSET
        if month is None or not FIRST_YEAR <= year <= LAST_YEAR:
            return None
        try:
            value = date(year, month, day)
        except ValueError:
            return None
        # A day of slack covers every pair of zones.
        is_future = self.now is not None and value - timedelta(days=1) > self.now.date()
        return None if is_future or value in _PLACEHOLDERS else value

    def _readings(
        self, match: re.Match[str], text: str
    ) -> tuple[int, list[tuple[int, int | None, int, str]]]:
        """Where the date starts, and each way to read it as year, month, day and form."""
        form, start = match.lastgroup or "", match.start()
        leading = _LEADING_NUMBER.match(text, start)
        assert leading is not None
        first = int(leading[0])
        rest = [group for group in match.groups() if group is not None][1:]
        widely = len(text) <= DATE_LINE_LENGTH or not self.language
        if start > 1 and text[start - 1] in ".-/" and text[start - 2].isdigit() and first < 100:
            return start, []  # the middle of a longer number
        if form == "ymd":
            if len(leading[0]) == 3 and self.language == "zh" and first < 200:
                first, form = first + _MINGUO_OFFSET, "short year"
            elif len(leading[0]) == 2:
                first, form = _full_year(first), "short year"
            return start, [(first, int(rest[0]), int(rest[1]), form)]
        if form == "numeric":
            if text[start - 1 : start] in (".", "v", "V"):
                return start, []
            return start, self._numeric(first, rest[0], int(rest[1]), rest[2])
        if form == "day_first":
            word = rest[0]
            month = int(word) if word.isdecimal() else month_number(word, self.language, widely)
            return start, [(int(rest[1]), month, first, form)]
        if form == "year_first":
            return start, [(first, month_number(rest[0], self.language, False), int(rest[1]), form)]
        if form == "yearless":
            return start, [(self._year_of(first, int(rest[0])), first, int(rest[0]), form)]
        before = _WORD_BEFORE.search(text, max(start - 15, 0), start)
        if before is None:
            return start, []
        month = month_number(before[1], self.language, False)
        if month is None:  # glued to the word before it: "PublishedMarch"
            glued = re.search(r"[A-Z][a-z]+$", before[1])
            month = month_number(glued[0], self.language, False) if glued else None
        return before.start(), [(int(rest[0]), month, first, form)]

    def _numeric(
        self, first: int, separator: str, second: int, last: str
    ) -> list[tuple[int, int | None, int, str]]:
        is_short = len(last) == 2
        year = _full_year(int(last)) if is_short else int(last)
        if is_short and home_zone(self.language):
            return [(_full_year(first), second, int(last), "short year")]
        form = "short year" if is_short else "numeric"
        if first > 12 or first == second or (separator == "." and second <= 12):
            return [(year, second, first, form)]
        if second > 12:
            return [(year, first, second, form)]
        month, day = (first, second) if self.is_month_first else (second, first)
        return [(year, month, day, form), (year, day, month, "swapped")]

    def _year_of(self, month: int, day: int) -> int:
        if self.year is not None or self.now is None:
            return self.year or 0
        return self.now.year - ((month, day) > (self.now.month, self.now.day))


def _full_year(year: int) -> int:
    return year + (2000 if year < _CENTURY_TURN else 1900)
