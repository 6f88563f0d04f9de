"""The things that a job is made of."""

from __future__ import annotations

import os
import uuid
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from zhengwen.batch import storage
from zhengwen.batch.sources.model import Piece
from zhengwen.batch.sources.scope import Scope
from zhengwen.errors import OptionError
from zhengwen.fetching.settings import DEFAULT_DELAY, FetchSettings
from zhengwen.options import Options
from zhengwen.page.urls import is_web, without_login

FORMATS = ("jsonl", "parquet", "markdown")
PICKLES = "pickles"  # the format in which `zhengwen.crawl` gets its articles
DEFAULT_PAGE_TIMEOUT = 60.0
DEFAULT_LIST_PAGES = 5

# An item of a task: the index of its piece, and its offset.
Spot: TypeAlias = tuple[int, int]
# What a run remarks on at its end, with how many pages gave cause. See `running.remarks`.
MarkCounts: TypeAlias = Counter[tuple[str, ...]]


class Task(NamedTuple):
    """The work that gives one shard. Tasks that share a lane never run at the same time."""

    number: int
    pieces: list[Piece]
    lane: int | None = None
    handed_on: frozenset[Spot] = frozenset()  # items that failed, and now belong to a later task


@dataclass(frozen=True, slots=True)
class RecordOptions:
    """Which pages get a result, and what it holds. They are the same for a whole folder."""

    fields: tuple[str, ...] | None = None
    chunks: int | None = None
    comments: bool = False
    front_matter: bool = False
    language: tuple[str, ...] = ()
    kind: tuple[str, ...] = ()
    min_confidence: float = 0.0
    follow_pages: bool = False
    save_images: str | None = None  # a folder, relative to the output


@dataclass(frozen=True, slots=True)
class BatchJob:
    """All that a worker needs to know beside its task."""

    output: str
    format: str = "jsonl"
    options: Options = field(default_factory=Options)
    records: RecordOptions = field(default_factory=RecordOptions)
    crawl: Scope | None = None
    render: bool = False
    # Each run of a folder may choose the rest anew.
    discover: bool = False
    max_pages: int = DEFAULT_LIST_PAGES  # of a list, or of a crawl
    retry_failed: bool = False
    refresh: float | None = None  # in seconds
    duplicates: bool = False
    fetch: FetchSettings = field(default_factory=FetchSettings)
    delay: float = DEFAULT_DELAY
    page_timeout: float = DEFAULT_PAGE_TIMEOUT
    run: str = field(default_factory=lambda: uuid.uuid4().hex)  # no cache outlives a run

    @property
    def is_reviewed(self) -> bool:
        """Whether the command, which alone knows all pages, publishes the tasks."""
        return self.duplicates or self.crawl is not None


def crawl_scope(
    start: str, include: tuple[str, ...], exclude: tuple[str, ...], render: bool
) -> Scope:
    if is_web(start):
        return Scope(without_login(start), include, exclude, render)
    if storage.is_remote(path := storage.normal(start)):
        raise OptionError("a crawl starts at an http(s) address, or at a page on this machine")
    path = os.path.join(path, "index.html") if os.path.isdir(path) else path
    return Scope(path, include, exclude, render)


class Counts(NamedTuple):
    """Each page is in one count. `duplicates` alone counts some of them again."""

    done: int = 0
    empty: int = 0
    skipped: int = 0
    failed: int = 0
    walled: int = 0
    paywalled: int = 0
    revised: int = 0
    unchanged: int = 0
    duplicates: int = 0

    @property
    def results(self) -> int:
        return self.done + self.empty + self.paywalled + self.revised

    @property
    def errors(self) -> int:
        return self.failed + self.walled

    @property
    def records(self) -> int:
        return self.results + self.errors + self.skipped

    def plus(self, other: Counts) -> Counts:
        return Counts(*(a + b for a, b in zip(self, other, strict=True)))

    def __str__(self) -> str:
        apart = self._replace(duplicates=0)._asdict()
        return ", ".join(f"{n} {name}" for name, n in apart.items() if n or name in _ALWAYS_SHOWN)


_ALWAYS_SHOWN = ("done", "empty", "skipped", "failed")


class TaskResult(NamedTuple):
    counts: Counts
    marks: MarkCounts
