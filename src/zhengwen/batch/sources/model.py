"""What the sources give: pieces for a plan to store, and the items that a piece is read into."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, TypedDict

from zhengwen.batch.sources.given import Given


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


class History(TypedDict, total=False):
    """What earlier runs know of a URL that is fetched again. Times are in seconds since 1970."""

    retried: tuple[float, float]  # for the first time, and for the last
    first_seen: float  # this and the rest are known once the page has a result
    revision: int
    digest: str  # of that revision's title and text
    paywalled: bool
    etag: str | None
    last_modified: str | None
    options: str  # a digest of those with which it was read


class Piece(NamedTuple):
    """A page, or the pages that start in a range of a file. Plans store the fields in order."""

    kind: str
    file: str | None
    start: int = 0  # for a URL, its place in its list
    end: int = 0
    url: str | None = None
    note: str = ""
    cause: str = ""
    title: str | None = None  # this and the date are what a list says of its link
    published: str | None = None
    history: History | None = None
    home: str | None = None  # for a link that was discovered: whose host gets headers and cookies


class Loaded(NamedTuple):
    html: bytes | str
    url: str | None = None
    fetched_at: datetime | None = None
    charset: str | None = None  # as the server named it
    given: Given = Given()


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
