"""What the sources give: pieces for a plan to store, and the items that a piece is read into."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple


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


class Loaded(NamedTuple):
    html: bytes | str
    url: str | None = None
    fetched_at: datetime | None = None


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
