"""Whether one address reads as the page after another."""

from __future__ import annotations

import re
from enum import IntEnum
from urllib.parse import parse_qsl, unquote, urlsplit

# A larger number in an address is an article's id or a year.
MAX_PAGE_NUMBER = 200
_MAX_ADDRESS = 2000

_PAGE_WORD = r"(?:page|paged|pagina|seite|pg|pn|cp|(?:page|p)_?(?:no|num|number|index)|curpage)"
_ENDS_IN_PAGE_WORD = re.compile(rf"(?:^|[^a-z]){_PAGE_WORD}[-_=/]?$")
_ADDED_TO_PATH = re.compile(rf"(?:/index)?[-_/,.~](?:(?P<word>{_PAGE_WORD})[-_/]?|p)?0?[12]")
_NUMBER_IN_PATH = re.compile(rf"(?:/index)?[-_/,.~]?(?:{_PAGE_WORD}[-_/]?|p)?(?<!\d)\d{{1,3}}\b")
_PAGE_KEY = re.compile(_PAGE_WORD)
_ENDING = re.compile(r"(?:/index|/default)?\.(?:s?html?|php|aspx?|jsp|jhtml|xhtml)$|/$")
_NUMBER = re.compile(r"([0-9]+)")
_OFFSET_KEYS = ("start", "offset", "skip", "st", "limitstart")  # they count records, not pages
_TRACKING_KEYS = ("utm_", "spm", "from", "ref", "fbclid", "gclid", "share")


class Step(IntEnum):
    """How the second address follows from the first, weakest sign first."""

    NONE = 0
    COUNTED = 1  # story-1-1.html, story-2-1.html
    ADDED = 2  # 123.html, 123_2.html; some sites number the second page 1
    NAMED = 3  # ?page=2, /page/2/


def step(current: str, following: str) -> Step:
    """Both addresses are taken to be on one site."""
    if max(len(current), len(following)) > _MAX_ADDRESS:
        return Step.NONE
    path, query = _parts(current)
    next_path, next_query = _parts(following)
    if path == next_path:
        return _query_step(query, next_query)
    if not next_query.items() <= query.items():
        return Step.NONE
    if next_path.startswith(path) and (added := _ADDED_TO_PATH.fullmatch(next_path, len(path))):
        return Step.NAMED if added["word"] else Step.ADDED
    return _number_step(path, next_path)


def is_sibling(first: str, second: str) -> bool:
    """Whether the addresses differ in a number too large to count pages: 123456, 123457."""
    ours, theirs = (_NUMBER.split("?".join(urlsplit(url)[2:4])) for url in (first, second))
    pairs = zip(ours[1::2], theirs[1::2], strict=False)
    return ours[::2] == theirs[::2] and any(a != b and _small(a) is None for a, b in pairs)


def article_key(url: str) -> tuple[str, frozenset[str]]:
    """Equal for all numbered pages of one article."""
    path, query = _parts(url)
    values = frozenset(value for value in query.values() if _small(value) is None)
    return _NUMBER_IN_PATH.sub("", path), values


def _parts(url: str) -> tuple[str, dict[str, str]]:
    parts = urlsplit(url)
    pairs = ((key.lower(), value) for key, value in parse_qsl(parts.query))
    query = {key: value for key, value in pairs if not key.startswith(_TRACKING_KEYS)}
    return _ENDING.sub("", unquote(parts.path).lower()), query


def _query_step(query: dict[str, str], following: dict[str, str]) -> Step:
    steps = []
    for key, value in following.items():
        if key in _OFFSET_KEYS and _is_further(query.get(key, "0"), value):
            found = Step.COUNTED
        elif key not in query:
            found = Step.ADDED if value in ("1", "2") else Step.NONE
        elif value == query[key]:
            continue
        elif _counts_up(query[key], value):
            found = Step.COUNTED
        else:
            return Step.NONE
        steps.append(Step.NAMED if found and _PAGE_KEY.fullmatch(key) else found)
    # Among several changes, a 1 or a 2 under an unknown name is likelier a setting than a page.
    return max(steps) if Step.NAMED in steps or len(steps) == 1 else Step.NONE


def _number_step(path: str, following: str) -> Step:
    ours, theirs = _NUMBER.split(path), _NUMBER.split(following)
    if ours[::2] != theirs[::2]:
        return Step.NONE
    changed = [i for i, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a != b]
    if len(changed) != 1 or not _counts_up(ours[changed[0]], theirs[changed[0]]):
        return Step.NONE
    return Step.NAMED if _ENDS_IN_PAGE_WORD.search(ours[changed[0] - 1]) else Step.COUNTED


def _is_further(offset: str, following: str) -> bool:
    return all(map(_NUMBER.fullmatch, (offset, following))) and int(following) > int(offset)


def _counts_up(number: str, following: str) -> bool:
    value = _small(number)
    return value is not None and _small(following) == value + 1


def _small(digits: str) -> int | None:
    if digits.isascii() and digits.isdigit() and len(digits) <= len(str(MAX_PAGE_NUMBER)):
        return int(digits) if int(digits) <= MAX_PAGE_NUMBER else None
    return None
