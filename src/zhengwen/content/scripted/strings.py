"""Finds a body among the strings of a script, in the record that has the page's title."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape, unescape
from operator import itemgetter

LEAST_PARAGRAPHS = 2
FARTHEST = 5000  # characters between the title and the body of one record
KEY_LENGTH = 40
ESCAPED_LENGTH = 8  # the most characters that stand for one
SHORTEST_TEXT = 6
LONGEST_PICTURE_LIST = 100_000

# The closing quote is optional so that an unclosed string is read once, not from each \" in it.
_STRING = re.compile(
    r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|`(?=\s*+<)(?:[^`\\]++|\\.)*+`?""", re.DOTALL
)
_PARAGRAPH_END = re.compile(r"(?:/|\\u002[fF])p(?:>|\\u003[eE]|\\x3[eE]|&gt;)")
_TEXT_KEY = re.compile(r"""(?:desc|content|text|body|caption)\w*+["']?\s*+[:=][\s\w(]*+$""", re.I)
_ESCAPE = re.compile(r'\\x([0-9a-fA-F]{2})|(\\u[0-9a-fA-F]{4}|\\["\\bfnrt])|\\(.)|"', re.DOTALL)
_PICTURE_LIST = re.compile(
    r"""(?:pic(?:ture)?|ima?ge?|photo)(?:s|\w{0,20}?list)["']?\s*+[:=]\s*+\[""", re.IGNORECASE
)
_IN_LIST = re.compile(rf"{_STRING.pattern}|[][{{}},]", re.DOTALL)


def holds_paragraphs(code: str) -> bool:
    return _PARAGRAPH_END.search(code) is not None and (
        len(_PARAGRAPH_END.findall(code)) >= LEAST_PARAGRAPHS
    )


def body_in_strings(scripts: Iterable[str], title: str) -> str | None:
    """The markup that stands nearest to the title, or else a post's plain text and pictures."""
    found = [body for code in scripts if (body := _nearest(code, title))]
    return min(found)[2] if found else None


def _nearest(code: str, title: str) -> tuple[bool, int, str] | None:
    """Whether the body is plain text, how far it is from the title, and its markup."""
    spellings, words = _spellings(title), title.split()
    strings = list(_strings_around(code, spellings, FARTHEST + ESCAPED_LENGTH * len(title)))
    headings = {
        position
        for position, string in enumerate(strings)
        if len(title) < len(quoted := string[0]) < ESCAPED_LENGTH * len(title)
        and any(map(quoted.__contains__, spellings))
        and _value(quoted).split() == words
    }
    near = sorted(_near(headings, strings), key=itemgetter(0))
    for gap, string in near:
        if holds_paragraphs(string[0]):
            return False, gap, _value(string[0])
    for gap, string in near:
        if _TEXT_KEY.search(code[max(0, string.start() - KEY_LENGTH) : string.start()]):
            post = _post(code, string)
            return (True, gap, post) if post else None
    return None


def _strings_around(code: str, spellings: set[str], reach: int) -> Iterator[re.Match[str]]:
    """Most of a long script is far from any of the spellings, and is passed over."""
    places = sorted(m.start() for word in spellings for m in re.finditer(re.escape(word), code))
    read = 0
    for place in places:
        if read < place + reach:
            # A string escapes its quotes, so `{"` stands outside any.
            start = max(read, code.rfind('{"', read, max(place - reach, 0)))
            for string in _STRING.finditer(code, start):
                yield string
                if (read := string.end()) >= place + reach:
                    break
            else:
                return


@lru_cache(maxsize=1)
def _spellings(title: str) -> set[str]:
    """Of the title's longest word: as it is, and escaped in either letter case."""
    word = max(re.findall(r"\w+", title) or [title], key=len)
    escaped = json.dumps(word)[1:-1]
    return {word, escaped, re.sub(r"(?<=\\u).{4}", lambda digits: digits[0].upper(), escaped)}


def _near(headings: set[int], strings: list[re.Match[str]]) -> Iterator[tuple[int, re.Match[str]]]:
    """The other strings that are close to a heading, each with its distance."""
    for position in headings:
        for step in (1, -1):
            for at in range(position + step, len(strings) if step > 0 else -1, step):
                gap = _gap(strings[position], strings[at])
                if gap >= FARTHEST or at in headings:
                    break
                if len(strings[at][0]) > SHORTEST_TEXT:
                    yield gap, strings[at]


def _post(code: str, text: re.Match[str]) -> str | None:
    """A single line with no pictures is a summary, not a post."""
    lines = [line for line in unescape(_value(text[0])).splitlines() if line.strip()]
    lists = _PICTURE_LIST.finditer(code, max(0, text.start() - FARTHEST), text.end() + FARTHEST)
    nearest = min(lists, key=lambda found: _gap(text, found), default=None)
    pictures = _addresses(code, nearest.end()) if nearest else []
    if len(lines) < LEAST_PARAGRAPHS and len(pictures) < LEAST_PARAGRAPHS:
        return None
    parts = [f'<img src="{escape(url)}">' for url in pictures] + list(map(escape, lines))
    return "".join(f"<p>{part}</p>" for part in parts)


def _addresses(code: str, start: int) -> list[str]:
    """The first address in each item of the list that opens at `start`."""
    found: list[str] = []
    depth, is_wanted = 1, True
    for token in _IN_LIST.finditer(code, start, start + LONGEST_PICTURE_LIST):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if not depth:
            break
        if token[0] == ",":
            is_wanted = is_wanted or depth == 1
        elif is_wanted and (url := _value(token[0])).startswith(("http:", "https:", "/")):
            found.append(url.replace("&amp;", "&"))
            is_wanted = False
    return found


def _gap(one: re.Match[str], other: re.Match[str]) -> int:
    # A record gives its title first, so a body before the title is more often another record's.
    return max(other.start() - one.end(), 4 * (one.start() - other.end()))


def _value(string: str) -> str:
    if "\\" not in string:
        return string[1:-1]
    try:
        return str(json.loads(f'"{_ESCAPE.sub(_as_json, string[1:-1])}"', strict=False))
    except ValueError:
        return ""


def _as_json(sign: re.Match[str]) -> str:
    """JavaScript has more escapes than JSON."""
    return f"\\u00{sign[1]}" if sign[1] else sign[2] or sign[3] or '\\"'
