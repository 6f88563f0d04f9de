"""Reads the URLs of a list, a feed or a sitemap."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from urllib.parse import urljoin
from xml.parsers import expat

from zhengwen.batch.errors import PageError
from zhengwen.batch.sources.streams import Stream, lines
from zhengwen.errors import LimitError
from zhengwen.page.decoding import decode

MAX_FEED_BYTES = 50 * 1024 * 1024  # the sitemap protocol's limit
MAX_LINE_BYTES = 16 * 1024
_LINES_DECODED_TOGETHER = 1000
_SHOWN_CHARACTERS = 100

_URL = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"\W{0,9}(?:\w{2,9}://|www\.|[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}/)", re.A)
_WORD = re.compile(r"\w")
_STRAY_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});)",
    re.DOTALL,
)
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ITEMS = ("item", "entry", "url", "sitemap")


class Listed(NamedTuple):
    place: int  # the line of a list, or the item of a feed, from 1
    url: str | None
    problem: str = ""
    is_sitemap: bool = False


def read_list(stream: Stream, *, table: bool) -> Iterator[Listed]:
    """One URL a line, or a row if `table`. Blank rows, comments and titles on top are passed."""
    started = False
    delimiter = None
    for place, line in enumerate(_text_lines(stream), 1):
        line = line.strip("\ufeff \t")
        if line.startswith("#") or not _WORD.search(line):
            continue
        if table and delimiter is None:
            delimiter = _delimiter(line)
        cells = next(csv.reader([line], delimiter=delimiter)) if delimiter else [line]
        if url := next((found[0] for cell in cells if (found := _URL.search(cell))), None):
            started = True
            yield Listed(place, url.removesuffix("'") if f"'{url}" in line else url)
        elif started or _BARE_ADDRESS.match(line):
            yield Listed(place, None, f"no http(s) URL in {line[:_SHOWN_CHARACTERS]!r}")
    if stream.damage:
        raise PageError(stream.damage, "corrupt")


def _delimiter(line: str) -> str | None:
    """What sets the line's URL apart from its other cells. None if it has no URL."""
    if not (found := _URL.search(line)):
        return None
    before = line[: found.start()].rstrip('" ')[-1:]
    after = line[found.end() :].lstrip('" ')[:1]
    beside = next((mark for mark in (before, after) if mark in (",", ";", "\t")), None)
    return beside or (";" if line.count(";") > line.count(",") else ",")


def _text_lines(stream: Stream) -> Iterator[str]:
    found = (
        line[:MAX_LINE_BYTES]
        for offset, line in lines(stream, 0, MAX_LINE_BYTES)
        if line or offset == 0 or stream.read_at(offset - 1, 2) != b"\r\n"
    )
    while block := list(islice(found, _LINES_DECODED_TOGETHER)):
        yield from decode(b"\n".join(block)).split("\n")


def read_feed(stream: Stream, base: str | None) -> Iterator[Listed]:
    """The links of an RSS or Atom feed, a sitemap or a sitemap index."""
    data = stream.read_at(0, MAX_FEED_BYTES + 1)
    if len(data) > MAX_FEED_BYTES:
        raise LimitError(f"the feed is larger than the limit of {MAX_FEED_BYTES >> 20} MB")
    # Escaping mends the commonest fault of feeds, and leaves no entity that could be expanded.
    text = _STRAY_AMPERSAND.sub(lambda match: match[1] or "&amp;", decode(data))
    feed = _Feed(base or "")
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = feed.start
    parser.EndElementHandler = feed.end
    parser.CharacterDataHandler = feed.text.append
    try:
        parser.Parse(_NOT_XML.sub("", text[max(text.find("<"), 0) :]), True)
    except expat.ExpatError as error:
        yield from feed.found
        if not feed.closed:
            raise PageError(
                f"the XML is broken after {len(feed.found)} links: {error}", "corrupt"
            ) from None
    else:
        yield from feed.found


class _Feed:
    def __init__(self, base: str) -> None:
        self.found: list[Listed] = []
        self.text: list[str] = []
        self.closed = False
        self._bases = [base]
        self._prefix = ""  # of the item's own vocabulary, as against image:loc and the like
        self._item_depth: int | None = None
        self._links: dict[str, str] = {}

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._bases.append(_joined(self._bases[-1], attributes.get("xml:base", "")))
        self.text.clear()
        prefix, _, tag = name.lower().rpartition(":")
        depth = len(self._bases) - 1
        if self._item_depth is None:
            if tag in _ITEMS and (depth == 2 or (tag == "item" and depth == 3)):
                self._item_depth, self._prefix, self._links = depth, prefix, {}
        elif depth == self._item_depth + 1:
            if tag == "link" and attributes.get("rel", "alternate") == "alternate":
                self._note(
                    "link" if prefix == self._prefix else "other", attributes.get("href", "")
                )
            elif tag == "guid" and attributes.get("isPermaLink", "").lower() == "false":
                self._links["guid"] = ""

    def end(self, name: str) -> None:
        prefix, _, tag = name.lower().rpartition(":")
        depth = len(self._bases) - 1
        if depth == self._item_depth:
            link = self._links.get("loc") or self._links.get("link") or self._links.get("other")
            link = link or self._links.get("guid", "")
            url = link if _URL.match(link) else None
            problem = "" if url else f"the item has no http(s) link: {link[:_SHOWN_CHARACTERS]!r}"
            self.found.append(Listed(len(self.found) + 1, url, problem, tag == "sitemap"))
            self._item_depth = None
        elif depth - 1 == self._item_depth and prefix == self._prefix:
            text = "".join(self.text).strip()
            if tag in ("loc", "link") or (tag == "guid" and _URL.match(text)):
                self._note(tag, text)
        self._bases.pop()
        self.closed = depth == 1

    def _note(self, tag: str, link: str) -> None:
        if link := link.strip():
            self._links.setdefault(tag, _joined(self._bases[-1], link))


def _joined(base: str, link: str) -> str:
    try:
        return urljoin(base, link[:MAX_LINE_BYTES])[:MAX_LINE_BYTES] if link else base
    except ValueError:
        return link
