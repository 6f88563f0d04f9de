"""Finds a body in the data that a page's scripts would render."""

from __future__ import annotations

import json
import re

from zhengwen.page.model import Page

LEAST_PARAGRAPHS = 2
FARTHEST = 5000  # characters between the title and the body of one record

# The closing quote is optional so that an unclosed string is read once, not from each \" in it.
_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')
_PARAGRAPH_ENDS = [
    f"{slash}p{bracket}"
    for slash in ("/", r"\u002F", r"\u002f")
    for bracket in (">", r"\u003E", r"\u003e")
]


def scripted_body(page: Page, title: str) -> str | None:
    """The string of HTML paragraphs that stands nearest to a string with the page's title."""
    words = title.split()
    nearest, found = FARTHEST, None
    for script in page.head.scripts:
        code = script.text
        if _paragraphs(code) < LEAST_PARAGRAPHS:
            continue
        heading = body = None
        for string in _STRING.finditer(code):
            if len(quoted := string[0]) <= len(title):
                continue
            if _paragraphs(quoted) >= LEAST_PARAGRAPHS:
                body = string
            elif _value(quoted).split() == words:
                heading = string
            else:
                continue
            if heading and body and (gap := _gap(heading, body)) < nearest:
                nearest, found = gap, body[0]
    return found and _value(found)


def _paragraphs(code: str) -> int:
    return sum(map(code.count, _PARAGRAPH_ENDS))


def _gap(one: re.Match[str], other: re.Match[str]) -> int:
    # A record gives its title first, so a body before the title is more often another record's.
    return max(other.start() - one.end(), 4 * (one.start() - other.end()))


def _value(string: str) -> str:
    if "\\" not in string:
        return string[1:-1]
    try:
        return str(json.loads(string, strict=False))
    except ValueError:
        return ""
