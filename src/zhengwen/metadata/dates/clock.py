"""The time of day and the zone that stand beside a date."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime, timedelta, timezone

# Hours from UTC. Abbreviations with several meanings, such as IST, are left out.
_ZONE_NAMES = {
    0: "Z UTC GMT",
    1: "BST CET MEZ",
    2: "CEST MESZ EET",
    3: "EEST MSK",
    7: "WIB",
    8: "HKT SGT 北京时间",
    9: "JST KST",
    10: "AEST",
    11: "AEDT",
    -4: "EDT",
    -5: "EST CDT",
    -6: "CST MDT",
    -7: "MST PDT",
    -8: "PST",
}
_ZONES = {name: hours for hours, names in _ZONE_NAMES.items() for name in names.split()}
# Languages whose readers nearly all live in one zone.
_HOME_ZONES = {"zh": 8, "ja": 9, "ko": 9}
_AFTERNOON = ("下午", "晚上", "午後", "오후", "p")
_MORNING = ("上午", "凌晨", "午前", "오전", "a")
_MAX_OFFSET_HOURS = 14

_CLOCK = (
    r"(?P<half>[上下]午|晚上|凌晨|午[前後]|오[전후])? ?"
    r"(?P<hour>\d\d?)(?:[:时時点h]|시 ?|\.(?=\d\d ?(?:Uhr|[apAP]\.?[mM])))(?P<minute>\d\d)"
    r"(?:[:分](?P<second>\d\d)(?:[.,]\d{1,9})?)?(?!\d)[分秒분]?"
    r"(?: ?(?P<meridiem>[apAP])\.?[mM]\b\.?| Uhr)?"
    rf"(?: ?\(?(?P<zone>{'|'.join(_ZONES)})(?![A-Za-z]))?"
    r"(?: ?(?P<sign>[-+])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?![\d:]))?"
)
_AFTER = re.compile(
    r"[\s,.|·•@/T–—-]{0,4}(?:\(?(?:星期|周|週)?[一二三四五六日天月火水木金土월화수목금토일]\)?\s?)?"
    r"(?:(?:at|um|à|às|a las|alle|ore|om|kl\.?|в|o) )?" + _CLOCK
)
_BEFORE = re.compile(rf"(?<![\d:]){_CLOCK}[\s,|·–-]{{1,3}}(?:on )?$")
_BEFORE_REACH = 24


def home_zone(language: str) -> timezone | None:
    hours = _HOME_ZONES.get(language)
    return None if hours is None else timezone(timedelta(hours=hours))


def with_time(day: date, text: str, start: int, end: int, language: str) -> tuple[date, int]:
    """The day at `text[start:end]` with the time beside it, if any, and where they end."""
    match = _AFTER.match(text, end)
    if match is not None:
        end = match.end()
    elif text.find(":", max(start - _BEFORE_REACH, 0), start) >= 0:
        match = _BEFORE.search(text, max(start - _BEFORE_REACH, 0), start)
    if match is None:
        return day, end
    hour, minute, second = int(match["hour"]), int(match["minute"]), int(match["second"] or 0)
    half = match["half"] or (match["meridiem"] or "").lower()
    if half in _AFTERNOON and hour < 12:
        hour += 12
    elif half in _MORNING and hour == 12:
        hour = 0
    try:
        zone = _zone(match, language)
        return datetime(day.year, day.month, day.day, hour, minute, second, tzinfo=zone), end
    except ValueError:
        return day, end


def _zone(match: re.Match[str], language: str) -> timezone | None:
    name = match["zone"]
    # "10:00-11:30" is a span of time, not a zone.
    if match["sign"] and (name or match["second"] or match["sign"] == "+"):
        hours = int(match["hours"])
        if hours <= _MAX_OFFSET_HOURS:
            offset = timedelta(hours=hours, minutes=int(match["minutes"] or 0))
            return timezone(-offset if match["sign"] == "-" else offset)
    if name == "CST" and language == "zh":
        return home_zone(language)
    if name is None:
        return None
    return timezone(timedelta(hours=_ZONES[name])) if _ZONES[name] else UTC
