"""Where to go on in a WARC or JSON Lines file that has grown since it was planned."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from zhengwen.batch.errors import BatchError
from zhengwen.batch.job import Task
from zhengwen.batch.output.history import ErrorRecord, failures
from zhengwen.batch.output.state import State
from zhengwen.batch.sources.model import STREAMS, Archive, Kind, Piece
from zhengwen.batch.sources.reading import Reader
from zhengwen.batch.sources.splitting import checksum
from zhengwen.batch.sources.streams import FileStream
from zhengwen.batch.sources.warc_frames import frames, next_member

_CUT_STREAM = "the gzip data is truncated"


def resume_at(
    old: Archive, raw: FileStream, readers: list[Task], state: State
) -> tuple[int, ErrorRecord | None]:
    """The offset of what is new, and the error record that this will mend."""
    if raw.size >= old.size and checksum(raw, old.size) == old.checksum:
        finished = (task for task in readers if state.receipt(task.number))
        errors = (error for task in finished for error in failures(state, task))
        if cut := _cut_record(old.file, old.size, errors):
            return cut.offset, cut
        if old.kind not in STREAMS:  # nothing tells how far those were read
            pieces = (piece for task in readers for piece in task.pieces if piece.file == old.file)
            return _first_new_offset(max(pieces, key=lambda p: p.start), raw, old.size), None
    raise BatchError(
        f"{old.file} has changed since {state.output} was started on it, so its "
        "pages could be lost or doubled. Put the old file back, or use another folder"
    )


def _cut_record(file: str, old_size: int, errors: Iterable[ErrorRecord]) -> ErrorRecord | None:
    """The error of a record that the file's former end cut in two."""
    own = (error for error in errors if error.piece.file == file)
    last = max(own, key=lambda error: error.offset, default=None)
    if last is None or last.cause != "corrupt":
        return None
    if last.piece.kind in STREAMS:
        return last if last.message == _CUT_STREAM else None
    rest = Reader().items(Piece(last.piece.kind, file, last.offset, old_size))
    return None if any(last.offset < item.offset < old_size for item in islice(rest, 2)) else last


def _first_new_offset(last: Piece, raw: FileStream, old_size: int) -> int:
    """A record that starts in the `last` planned piece belongs to it, wherever it ends."""
    if last.kind == Kind.JSONL:
        return old_size  # the reader finds the next line itself
    if last.kind == Kind.WARC_MEMBERS:
        return next_member(raw, old_size) or raw.size
    starts = (frame.start for frame in frames(raw, last.start))
    return next((start for start in starts if start >= old_size), raw.size)
