"""Reads the URLs of a list or a table."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from zhengwen.batch.errors import PageError
from zhengwen.batch.sources.streams import Stream, lines
from zhengwen.page.decoding import decode

MAX_LINE_BYTES = 16 * 1024
_LINES_DECODED_TOGETHER = 1000
SHOWN_CHARACTERS = 100

URL = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)
_EXTENSION = r"\.(?:[sxj]?html?|php|aspx?|jsp|pdf)"
# Each of these matches up to the place where a URL has ended and the words around it go on.
_END_OF_URL = re.compile(
    rf"{_EXTENSION}(?=[,|]|;(?!\w+=)|[^\0-\x7f]|https?://)"
    r"|(?=[,;|，；、]https?://)"
    r"|[!-~](?=[。，、；：！？（）【】「」“”‘’》…])|[^/=](?=《)(?<=[!-~])",
    re.IGNORECASE,
)
_BEFORE_TITLE = re.compile(r"[^?]*?[\d/](?=[,;|](?:[A-Z][a-z]|[^\0-\x7f])[^/]{0,300}$)")
_BRACKETS = {")": "(", "]": "[", "）": "（", "】": "【", "》": "《", "」": "「", "”": "“"}
_BRACKET = re.compile(f"[{re.escape(''.join([*_BRACKETS, *_BRACKETS.values()]))}]")
_BARE_ADDRESS = re.compile(r"\W{0,9}(?:\w{2,9}://|www\.|[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}/)", re.A)
_WORD = re.compile(r"\w")
_DELIMITERS = (",", ";", "\t")
_QUOTED = r'"(?:[^"]|"")*+'
_CELL = rf'(?:{_QUOTED}"|[^",;\t]*+)'
_OPEN_ROW = re.compile(rf"(?:{_CELL}[,;\t])*+{_QUOTED}")
_WHOLE_ROW = re.compile(rf"(?:{_CELL}[,;\t])*+{_CELL}")
_MAX_LINES_IN_ROW = 100


class Listed(NamedTuple):
    place: int  # the line of a list, or the item of a feed, from 1
    url: str | None
    problem: str = ""
    is_sitemap: bool = False  # it leads to a further list
    title: str | None = None
    published: str | None = None  # in ISO 8601
    modified: str | None = None
    summary: str | None = None
    feed_title: str | None = None
    is_next_page: bool = False  # that list goes on from this one, and is no level below it


def read_list(stream: Stream, *, table: bool, charset: str | None = None) -> Iterator[Listed]:
    """The URLs of each line, or if `table` of the first cell in each row that has any.

    Blank rows, comments and titles on top are passed over.
    """
    started = False
    delimiter = None
    above = ""
    numbered = enumerate(_text_lines(stream, charset), 1)
    for place, line in _rows(numbered) if table else numbered:
        line = line.strip("\ufeff \t")
        if line.startswith("#") or not _WORD.search(line):
            continue
        if table and delimiter is None:
            delimiter = _delimiter(line, above)
            above = line
        cells = _cells(line, delimiter) if delimiter else [line]
        if urls := next(filter(None, map(_urls_in, cells)), None):
            started = True
            yield from (Listed(place, url) for url in urls)
        elif started or _BARE_ADDRESS.match(line):
            yield Listed(place, None, f"no http(s) URL in {line[:SHOWN_CHARACTERS]!r}")
    if stream.damage:
        raise PageError(stream.damage, "corrupt")


def _urls_in(text: str) -> list[str]:
    urls, position = [], 0
    while found := URL.search(text, position):
        url = found[0]
        if end := _END_OF_URL.search(url, url.index("//") + 2):
            url = url[: end.end()]
        if end := _BEFORE_TITLE.match(url):
            url = end[0]
        url = _within_brackets(url)
        position = found.start() + len(url)
        # A URL on its own may well end in a full stop, as that of "Acme_Inc." does.
        is_alone = url == text.strip() and not re.search(rf"(?:/|{_EXTENSION})\W$", url)
        opening = "".join(set(text[: found.start()][-1:]) & set("'`*_"))
        urls.append(url.rstrip(",;。，；、" + ("" if is_alone else f".:!?|{opening}")))
    return list(dict.fromkeys(urls))


def _within_brackets(url: str) -> str:
    """Up to the first closing bracket that was opened before the URL, as in `[x](…)`."""
    opened: Counter[str] = Counter()
    for bracket in _BRACKET.finditer(url):
        opening = _BRACKETS.get(bracket[0], bracket[0])
        opened[opening] += 1 if opening == bracket[0] else -1
        if opened[opening] < 0:
            return url[: bracket.start()]
    return url


def _rows(numbered: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The lines, with those of one quoted cell joined.

    A CSV reader would let one stray quote swallow every later row.
    """
    held: list[tuple[int, str]] = []
    for numbered_line in numbered:
        held.append(numbered_line)
        row = " ".join(line for _, line in held)
        has_room = len(held) < _MAX_LINES_IN_ROW and len(row) < 4 * MAX_LINE_BYTES
        if has_room and _OPEN_ROW.fullmatch(row):
            continue
        yield from [(held[0][0], row)] if _WHOLE_ROW.fullmatch(row) else held
        held = []
    yield from held


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter))


def _delimiter(line: str, header: str) -> str | None:
    """What sets the line's URL apart from its other cells. None if it has no URL."""
    if not (found := URL.search(line)):
        return None
    fitting = [d for d in _DELIMITERS if len(_cells(line, d)) == len(_cells(header, d)) > 1]
    if len(fitting) == 1:
        return fitting[0]
    before = line[: found.start()].rstrip('" ')[-1:]
    after = line[found.end() :].lstrip('" ')[:1]
    beside = next((mark for mark in (before, after) if mark in _DELIMITERS), None)
    return beside or (";" if line.count(";") > line.count(",") else ",")


def _text_lines(stream: Stream, charset: str | None) -> Iterator[str]:
    found = (
        line[:MAX_LINE_BYTES].replace(b"\0", b"")  # exports and crashes leave NULs
        for offset, line in lines(stream, 0, MAX_LINE_BYTES)
        if line or offset == 0 or stream.read_at(offset - 1, 2) != b"\r\n"
    )
    while block := list(islice(found, _LINES_DECODED_TOGETHER)):
        yield from decode(b"\n".join(block), declared=charset).split("\n")
