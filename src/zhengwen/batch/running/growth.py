"""Where to go on in a WARC or JSON Lines file that has grown since it was planned."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from zhengwen.batch.job import Task
from zhengwen.batch.output.history import ErrorRecord
from zhengwen.batch.sources.model import STREAMS, Kind, Piece
from zhengwen.batch.sources.reading import Reader
from zhengwen.batch.sources.streams import FileStream
from zhengwen.batch.sources.warc_frames import frames, next_member

_CUT_STREAM = "the gzip data is truncated"


def cut_record(file: str, old_size: int, failures: Iterable[ErrorRecord]) -> ErrorRecord | None:
    """The error of a record that the file's former end cut in two."""
    own = (failure for failure in failures if failure.piece.file == file)
    last = max(own, key=lambda failure: failure.offset, default=None)
    if last is None or last.cause != "corrupt":
        return None
    if last.piece.kind in STREAMS:
        return last if last.message == _CUT_STREAM else None
    rest = Reader().items(Piece(last.piece.kind, file, last.offset, old_size))
    return None if any(last.offset < item.offset < old_size for item in islice(rest, 2)) else last


def ended_at(task: Task, file: str, cut: int) -> Task:
    """The last piece of a stream is open, and must not read on once the rest has other tasks."""
    pieces = [p._replace(end=min(p.end, cut + 1)) if p.file == file else p for p in task.pieces]
    return task._replace(pieces=pieces)


def first_new_offset(last: Piece, raw: FileStream, old_size: int) -> int:
    """A record that starts in the `last` planned piece belongs to it, wherever it ends."""
    if last.kind == Kind.JSONL:
        return old_size  # the reader finds the next line itself
    if last.kind == Kind.WARC_MEMBERS:
        return next_member(raw, old_size) or raw.size
    starts = (frame.start for frame in frames(raw, last.start))
    return next((start for start in starts if start >= old_size), raw.size)
