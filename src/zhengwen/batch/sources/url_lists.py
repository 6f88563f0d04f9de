"""Reads the URLs of a list or a table."""

from __future__ import annotations

import csv
import re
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
_BARE_ADDRESS = re.compile(r"\W{0,9}(?:\w{2,9}://|www\.|[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}/)", re.A)
_WORD = re.compile(r"\w")


class Listed(NamedTuple):
    place: int  # the line of a list, or the item of a feed, from 1
    url: str | None
    problem: str = ""
    is_sitemap: bool = False
    title: str | None = None
    published: str | None = None  # in ISO 8601
    summary: str | None = None
    feed_title: str | None = None


def read_list(stream: Stream, *, table: bool, charset: str | None = None) -> Iterator[Listed]:
    """One URL a line, or a row if `table`. Blank rows, comments and titles on top are passed."""
    started = False
    delimiter = None
    for place, line in enumerate(_text_lines(stream, charset), 1):
        line = line.strip("\ufeff \t")
        if line.startswith("#") or not _WORD.search(line):
            continue
        if table and delimiter is None:
            delimiter = _delimiter(line)
        cells = next(csv.reader([line], delimiter=delimiter)) if delimiter else [line]
        if url := next((found[0] for cell in cells if (found := URL.search(cell))), None):
            started = True
            yield Listed(place, url.removesuffix("'") if f"'{url}" in line else url)
        elif started or _BARE_ADDRESS.match(line):
            yield Listed(place, None, f"no http(s) URL in {line[:SHOWN_CHARACTERS]!r}")
    if stream.damage:
        raise PageError(stream.damage, "corrupt")


def _delimiter(line: str) -> str | None:
    """What sets the line's URL apart from its other cells. None if it has no URL."""
    if not (found := URL.search(line)):
        return None
    before = line[: found.start()].rstrip('" ')[-1:]
    after = line[found.end() :].lstrip('" ')[:1]
    beside = next((mark for mark in (before, after) if mark in (",", ";", "\t")), None)
    return beside or (";" if line.count(";") > line.count(",") else ",")


def _text_lines(stream: Stream, charset: str | None) -> Iterator[str]:
    found = (
        line[:MAX_LINE_BYTES].replace(b"\0", b"")  # exports and crashes leave NULs
        for offset, line in lines(stream, 0, MAX_LINE_BYTES)
        if line or offset == 0 or stream.read_at(offset - 1, 2) != b"\r\n"
    )
    while block := list(islice(found, _LINES_DECODED_TOGETHER)):
        yield from decode(b"\n".join(block), declared=charset).split("\n")
