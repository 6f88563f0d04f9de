"""What the sources give: pieces for a plan to store, and the items that a piece is read into."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple, TypedDict

from zhengwen import pipeline
from zhengwen.options import Options


class Kind(StrEnum):
    """How a piece is read. The values are stored in plans."""

    PAGE = "page"
    URL = "url"
    WARC = "warc"  # the range counts the file's bytes, and starts at a record
    WARC_MEMBERS = "warc-members"  # the range counts the file's bytes, gzipped record by record
    WARC_STREAM = "warc-stream"  # the range counts bytes after decompression
    JSONL = "jsonl"
    JSONL_STREAM = "jsonl-stream"  # the range counts bytes after decompression, as UTF-8
    SKIPPED = "skipped"
    PROBLEM = "problem"  # an error that was found while planning


STREAMS = (Kind.WARC_STREAM, Kind.JSONL_STREAM)
RANGES = (Kind.WARC, Kind.WARC_MEMBERS, Kind.JSONL, *STREAMS)
SINGLE_PAGES = (Kind.PAGE, Kind.URL)  # these have a history


class History(TypedDict, total=False):
    """What earlier runs know of a page that is read again. Times are in seconds since 1970."""

    retried: tuple[float, float]  # for the first time, and for the last
    revision: int  # this and the rest are known once the page has a result
    digest: str  # of that revision's title and text
    first_seen: float  # this and the rest are known of a URL only
    fingerprint: str
    words: int
    paywalled: bool
    etag: str | None
    last_modified: str | None
    validated_url: str  # the address that gave these two
    options: str  # a digest of those with which it was read
    rule: dict[str, Any]  # those of them that a rule may set; earlier releases did not keep them
    name: str  # the path that a crawl chose for its file, before any number was added


class Piece(NamedTuple):
    """A page, or the pages that start in a range of a file. Plans store the fields in order."""

    kind: str
    file: str | None
    start: int = 0  # for a URL, its place in its list
    end: int = 0
    url: str | None = None
    note: str = ""  # the message of a skip or a problem; for a page's file, its size and time
    cause: str = ""
    title: str | None = None  # this and the date are what a list says of its link
    published: str | None = None
    history: History | None = None
    # For a link that a site chose: the user's address that led to it, and the pages between.
    home: str | None = None
    via: Sequence[str] = ()

    @property
    def is_unread_input(self) -> bool:
        """A bad line of a list is reported once, but an input is tried on every run."""
        return self.kind == Kind.PROBLEM and bool(self.url or not self.start)


class Archive(NamedTuple):
    """A WARC or JSON Lines file, and which part of it a plan covers."""

    file: str
    kind: str
    start: int
    size: int
    checksum: str


class Loaded(NamedTuple):
    html: bytes | str
    url: str | None = None
    fetched_at: datetime | None = None
    charset: str | None = None  # as the server named it
    # The rest is what a caller gave with the page.
    id: Any = None
    meta: Any = None
    options: tuple[tuple[str, Any], ...] = ()

    def over(self, options: Options) -> Options:
        """The page's own options win, but what it removes is removed as well as the rest."""
        own = dict(self.options)
        own["remove_selectors"] = options.remove_selectors + own.get("remove_selectors", ())
        return replace(options, fetched_at=self.fetched_at or options.fetched_at, **own)

    def extract(self, options: Options) -> pipeline.Extraction:
        return pipeline.run(self.html, self.url, self.over(options), self.charset)


class Item(NamedTuple):
    """What ends as one record. `load` holds the risky work; it is None for a URL to fetch."""

    file: str | None
    offset: int
    url: str | None
    load: Callable[[], Loaded] | None


def failing(error: Exception) -> Callable[[], Loaded]:
    """The `load` of an item whose fate is known."""

    def load() -> Loaded:
        raise error

    return load
