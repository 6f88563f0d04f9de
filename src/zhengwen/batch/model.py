"""The things that a job is made of."""

from __future__ import annotations

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from zhengwen.fetching.settings import FetchSettings
from zhengwen.options import Options

FORMATS = ("jsonl", "parquet", "markdown")
DEFAULT_PAGE_TIMEOUT = 60.0
DEFAULT_DELAY = 1.0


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


class Task(NamedTuple):
    """The work that gives one shard. Tasks that share a lane never run at the same time."""

    number: int
    pieces: list[Piece]
    lane: int | None = None


class Loaded(NamedTuple):
    html: bytes | str
    url: str | None = None
    fetched_at: datetime | None = None


class Entry(NamedTuple):
    """What ends as one record. `load` holds the risky work; it is None for a URL to fetch."""

    file: str | None
    offset: int
    url: str | None
    load: Callable[[], Loaded] | None


def failing(error: Exception) -> Callable[[], Loaded]:
    """The `load` of an entry whose fate is known."""

    def load() -> Loaded:
        raise error

    return load


@dataclass(frozen=True, slots=True)
class Job:
    """All that a worker needs to know beside its task."""

    output: str
    format: str = "jsonl"
    options: Options = field(default_factory=Options)
    render: bool = False
    fetch: FetchSettings = field(default_factory=FetchSettings)
    delay: float = DEFAULT_DELAY
    page_timeout: float = DEFAULT_PAGE_TIMEOUT
    run: str = field(default_factory=lambda: uuid.uuid4().hex)  # no cache outlives a run


class Counts(NamedTuple):
    done: int = 0
    empty: int = 0
    skipped: int = 0
    failed: int = 0

    def plus(self, other: Counts) -> Counts:
        return Counts(*(a + b for a, b in zip(self, other, strict=True)))

    def __str__(self) -> str:
        return ", ".join(f"{count} {name}" for name, count in self._asdict().items())
