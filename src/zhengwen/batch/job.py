"""The things that a job is made of."""

from __future__ import annotations

import uuid
from dataclasses import dataclass, field
from typing import NamedTuple

from zhengwen.batch.sources.model import Piece
from zhengwen.fetching.settings import FetchSettings
from zhengwen.options import Options

FORMATS = ("jsonl", "parquet", "markdown")
DEFAULT_PAGE_TIMEOUT = 60.0
DEFAULT_DELAY = 1.0


class Task(NamedTuple):
    """The work that gives one shard. Tasks that share a lane never run at the same time."""

    number: int
    pieces: list[Piece]
    lane: int | None = None


@dataclass(frozen=True, slots=True)
class BatchJob:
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
