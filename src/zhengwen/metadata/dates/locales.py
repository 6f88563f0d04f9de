"""Month names and relative dates from Babel's locale data, loaded when a date needs them."""

from __future__ import annotations

import pickle
import re
from datetime import date, datetime, timedelta
from functools import lru_cache
from pathlib import Path
from typing import Any

# Tried when a page declares no language, or another than that of its dates.
MAJOR_LANGUAGES = ("de", "fr", "es", "pt", "it", "nl", "pl", "ru", "tr", "id")
_REGIONAL = {"de": ("de_AT",), "zh": ("zh_Hant",), "ar": ("ar_SY",)}
_REGIONAL |= dict.fromkeys(("nb", "nn"), ("no",))
_UNITS = {
    "second": timedelta(seconds=1),
    "minute": timedelta(minutes=1),
    "hour": timedelta(hours=1),
    "day": timedelta(days=1),
    "week": timedelta(weeks=1),
}
_DAY = _UNITS["day"]
# What sites write and locale data lacks.
_COLLOQUIAL = (
    (r"刚刚|剛剛|just now|たった今|방금", timedelta(0)),
    (r"半个?小[时時]前", timedelta(minutes=30)),
    (r"\ban? minute ago", _UNITS["minute"]),
    (r"\ban hour ago", _UNITS["hour"]),
    (r"\ba day ago|yesterday|昨[天日]", _DAY),
    (r"前天", 2 * _DAY),
    (r"\ba week ago", _UNITS["week"]),
    (r"(\d{1,3}) ?mins? ago", _UNITS["minute"]),
    (r"(\d{1,3}) ?(?:hrs? ago|个小时前)", _UNITS["hour"]),
)


def month_number(word: str, language: str, widely: bool) -> int | None:
    """The month that `word` names in the language or English or, `widely`, in any major one."""
    word = word.casefold().replace(".", "")
    number = _months(language).get(word) or _months("en").get(word)
    if number is None and widely and len(word) > 2:
        return _all_months().get(word)
    return number


def _locales(language: str) -> list[dict[str, Any]]:
    from babel import localedata  # slow to import, and most pages never need it

    names = (language, *_REGIONAL.get(language, ())) if language else ()
    # `localedata.load` takes twice as long, to merge in the root's data, and keeps it all.
    files = [localedata.resolve_locale_filename(n) for n in names if localedata.exists(n)]
    return [pickle.loads(Path(file).read_bytes()) for file in files]


def _entries(data: Any, *path: str) -> dict[Any, Any]:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


@lru_cache(maxsize=128)
def _months(language: str) -> dict[str, int]:
    months: dict[str, int] = {}
    for locale in _locales(language):
        for usage in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in _entries(locale, "months", usage, width).items():
                    months[name.casefold().replace(".", "").split()[-1]] = number
    # Sites shorten names in their own ways: "Sept", "Mär", "Dez".
    shortened: dict[str, set[int]] = {}
    for name, number in months.items():
        for length in (3, 4):
            shortened.setdefault(name[:length], set()).add(number)
    return {name: min(found) for name, found in shortened.items() if len(found) == 1} | months


@lru_cache(maxsize=1)
def _all_months() -> dict[str, int]:
    """The names that mean one month only: "listopad" is not the same month everywhere."""
    meanings: dict[str, set[int]] = {}
    for language in MAJOR_LANGUAGES:
        for name, number in _months(language).items():
            meanings.setdefault(name, set()).add(number)
    return {name: min(numbers) for name, numbers in meanings.items() if len(numbers) == 1}


def find_relative(text: str, language: str, now: datetime) -> tuple[date, int, int] | None:
    """The moment that "3小时前" or "yesterday" means, with its span in the text."""
    pattern, steps = _relative_phrases(language)
    match = pattern.search(text)
    if match is None or match.lastgroup is None:
        return None
    step = steps[match.lastgroup]
    count = re.search(r"\d+", match[0])
    try:
        moment = now.replace(microsecond=0) - step * (int(count[0]) if count else 1)
    except OverflowError:
        return None
    is_day = step >= _DAY or match.lastgroup.startswith("day")
    return moment.date() if is_day else moment, match.start(), match.end()


@lru_cache(maxsize=32)
def _relative_phrases(language: str) -> tuple[re.Pattern[str], dict[str, timedelta]]:
    counted = dict(_COLLOQUIAL)
    named: dict[str, timedelta] = {}
    for locale in (*_locales(language), *_locales("en")):
        for unit, step in _UNITS.items():
            for width in ("", "-short", "-narrow"):
                for phrase in _entries(locale, "date_fields", unit + width, "past").values():
                    if "{0}" in phrase and phrase[0] not in "-−":
                        counted[_as_pattern(phrase)] = step
        for days, phrase in _entries(locale, "date_fields", "day", "relative").items():
            if days <= 0:
                named[_as_pattern(phrase)] = -days * _DAY
    groups = [("step", *pair) for pair in counted.items()] + [("day", *p) for p in named.items()]
    groups.sort(key=lambda group: -len(group[1]))
    either = "|".join(f"(?P<{kind}{at}>{phrase})" for at, (kind, phrase, _) in enumerate(groups))
    steps = {f"{kind}{at}": step for at, (kind, _, step) in enumerate(groups)}
    return re.compile(rf"(?<![a-z\d])(?:{either})(?![a-z'’])", re.IGNORECASE), steps


def _as_pattern(phrase: str) -> str:
    words = phrase.replace("{0}", " {0} ").split()
    return r"\s?".join(r"\d{1,3}" if word == "{0}" else re.escape(word) for word in words)
