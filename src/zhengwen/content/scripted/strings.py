"""Finds a body among the strings of a script, in the record that has the page's title."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from html import escape, unescape

LEAST_PARAGRAPHS = 2
FARTHEST = 5000  # characters between the title and the body of one record
KEY_LENGTH = 40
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
    longest_word = max(title.split(), key=len)
    forms = {longest_word, json.dumps(longest_word)[1:-1]}
    found = [
        body
        for code in scripts
        if (holds_paragraphs(code) or any(form in code for form in forms))
        and (body := _nearest(code, title))
    ]
    return min(found)[2] if found else None


def _nearest(code: str, title: str) -> tuple[bool, int, str] | None:
    """Whether the body is plain text, how far it is from the title, and its markup."""
    words = title.split()
    heading = None
    latest: dict[bool, re.Match[str]] = {}
    best: dict[bool, tuple[int, re.Match[str]]] = {}
    for string in _STRING.finditer(code):
        if len(quoted := string[0]) <= min(len(title), SHORTEST_TEXT):
            continue
        if holds_paragraphs(quoted):
            latest[False] = string
        elif len(quoted) < 8 * len(title) and _value(quoted).split() == words:
            heading = string
        elif _TEXT_KEY.search(code[max(0, string.start() - KEY_LENGTH) : string.start()]):
            latest[True] = string
        else:
            continue
        for is_plain, body in latest.items():
            if heading and (gap := _gap(heading, body)) < best.get(is_plain, (FARTHEST,))[0]:
                best[is_plain] = gap, body
    if False in best:
        return False, best[False][0], _value(best[False][1][0])
    if True in best and (post := _post(code, best[True][1])):
        return True, best[True][0], post
    return None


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
