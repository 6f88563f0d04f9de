"""Dates that a page gives to programs: in meta tags, JSON-LD, its address and its scripts."""

from __future__ import annotations

import re
from datetime import date, datetime
from functools import cache

from zhengwen.metadata.dates.grammar import DateReader, day_of
from zhengwen.metadata.dates.labels import MODIFIED, PUBLISHED, label_of_field
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.json_ld import OTHER, type_of
from zhengwen.metadata.ranking import Finding
from zhengwen.metadata.scanner import Scanner
from zhengwen.page.model import Page

MAX_PER_SOURCE = 4
MAX_META_DATES = 20
MAX_PATH_LENGTH = 500
MAX_SCRIPT_MATCHES = 12
MAX_SCRIPT_LENGTH = 30_000

_JSON_LD_FIELDS = {
    "datePublished": PUBLISHED,
    "dateCreated": "created",
    "uploadDate": "created",
    "datePosted": PUBLISHED,
    "pubDate": PUBLISHED,  # as Baidu's own vocabulary has them
    "upDate": MODIFIED,
    "dateModified": MODIFIED,
}
_URL_DAY = re.compile(
    r"(?<![\da-f])((?:19|20)\d\d)([-/_.]?)(\d\d?|[a-z]{3})[-/_.]?(\d\d?)(?![\da-z])"
    r"|(?<=[/_t-])(20[0-3]\d)()([01]\d)([0-3]\d)"
)
_URL_DAY_FIRST = re.compile(r"(?<![\d-])[0-3]\d-[01]\d-20\d\d(?!\d)")
_URL_SHORT_DAY = re.compile(r"/([0-2]\d)/?([01]\d)([0-3]\d)/")
_URL_MONTH = re.compile(r"/((?:19|20)\d\d)(?:[-/]?([01]\d))?[/-]")
_SCRIPT_VALUE = re.compile(
    r"""\w{0,6}\\?["']?\s{0,3}[:=]\s{0,3}\\?["']?"""
    r"((?:19|20)\d\d[-/年]\d\d?[-/月]\d\d?[\d :.+TZ日-]{0,24}|1\d{9}(?:\d{3})?\b)"
)
_WRITING_CALL = re.compile(r"""\s*(?:[\w.]+\(){1,2}["'](20\d\d[-/]\d\d?[-/]\d\d?[\d :]{0,9})""")
_SCRIPT_VERBS = "pub publish published publication create created post posted release display"
_SCRIPT_NOUNS = "time date at on"


def finding(value: date, origin: str, kind: str, *features: str) -> Finding[date]:
    timed = "has time" if isinstance(value, datetime) else "day only"
    return Finding(value, day_of(value), origin, [kind, timed, *features])


def stated_dates(declared: Declared, reader: DateReader) -> list[Finding[date]]:
    found = _meta_dates(declared, reader) + _json_ld_dates(declared, reader)
    return [*found, in_url] if (in_url := _url_date(declared.url, reader)) else found


def _meta_dates(declared: Declared, reader: DateReader) -> list[Finding[date]]:
    found = []
    for name, contents in declared.meta.items():
        if (label := label_of_field(name)) is None:
            continue
        origin = "microdata" if name.startswith("itemprop:") else "meta"
        for content in contents[:MAX_PER_SOURCE]:
            if value := reader.value(content):
                found.append(finding(value, origin, f"meta {label}", f"meta named {name}"))
    return found[:MAX_META_DATES]


def _json_ld_dates(declared: Declared, reader: DateReader) -> list[Finding[date]]:
    found: list[Finding[date]] = []
    for kind, item in declared.json_ld.items:
        if _JSON_LD_FIELDS.keys().isdisjoint(item):
            continue
        if kind == OTHER and type_of(item) in ("comment", "answer", "event", "website"):
            continue
        for field, label in _JSON_LD_FIELDS.items():
            if not (text := item.get(field)):
                continue
            text = str(text) if type(text) in (str, int) else declared.json_ld.text(text)
            if text and len(found) < MAX_META_DATES and (value := reader.value(text)):
                found.append(finding(value, "json-ld", f"json-ld {label}", f"item {kind}"))
    return found


def _url_date(url: str, reader: DateReader) -> Finding[date] | None:
    path = url.partition("//")[2].partition("/")[2].partition("?")[0][:MAX_PATH_LENGTH].lower()
    if "0" not in path and "19" not in path:
        return None
    for match in _URL_DAY.finditer(f"/{path}"):
        year, separator, month, day = [group for group in match.groups() if group is not None]
        is_run_together = f"{month}{day}" in match[0][4:] and month.isdigit()
        if len(month + day) < 4 and (not separator or is_run_together):  # 2021-22 is a season
            continue
        written = f"{year}-{month:0>2}-{day:0>2}" if month.isdigit() else f"{day} {month} {year}"
        if value := reader.value(written):
            return finding(value, "url", "url", "url parted" if separator else "url compact")
    if (turned := _URL_DAY_FIRST.search(path)) and (value := reader.value(turned[0])):
        return finding(value, "url", "url", "url parted")
    short = _URL_SHORT_DAY.search(f"/{path}")
    if short and (value := reader.value("20{}-{}-{}".format(*short.groups()))):
        return finding(value, "url", "url", "url short")
    return None


def url_month(url: str) -> tuple[int | None, int | None]:
    """The year and month in an address such as /2019/11/story."""
    match = _URL_MONTH.search(url)
    return (int(match[1]), int(match[2] or 0) or None) if match else (None, None)


@cache
def _script_names() -> Scanner:
    names = [
        f"{verb}{seam}{noun}"
        for verb in _SCRIPT_VERBS.split()
        for noun in _SCRIPT_NOUNS.split()
        for seam in ("", "_")
    ]
    return Scanner({1: " ".join([*names, "datepublished", "var_ct_"])})


def script_dates(page: Page, reader: DateReader) -> list[Finding[date]]:
    """Pages that fill in their date with a script, as WeChat's do, keep it in a variable."""
    found: list[Finding[date]] = []
    scanner = _script_names()
    for script in page.head.scripts:
        code = script.text
        if (call := _WRITING_CALL.match(code)) and (value := reader.value(call[1])):
            found.append(finding(value, "script", "script", "script published"))
        for end in scanner.ends(code, MAX_SCRIPT_LENGTH):
            match = _SCRIPT_VALUE.match(code, end if code[end - 1].isalpha() else end - 1)
            if match and (value := reader.value(match[1])):
                name = code[max(end - 20, 0) : end]
                meaning = "script created" if "creat" in name.lower() else "script published"
                found.append(finding(value, "script", "script", meaning))
            if len(found) == MAX_SCRIPT_MATCHES:
                return []  # the data of a list of stories
    return [each for each in found if "script published" in each.features] or found
