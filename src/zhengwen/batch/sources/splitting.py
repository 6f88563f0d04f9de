"""Cuts a WARC or JSON Lines file into ranges that workers read on their own."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import TypeVar

from zhengwen.batch import storage
from zhengwen.batch.sources.kinds import Source
from zhengwen.batch.sources.model import STREAMS, Kind, Piece
from zhengwen.batch.sources.streams import (
    NO_END,
    FileStream,
    Member,
    Stream,
    Unpacked,
    chunks_of,
    gunzipped,
    narrowed,
)
from zhengwen.batch.sources.warc_frames import frames, is_record_member

_T = TypeVar("_T")
_CHECKED_BYTES = 4096
_SAMPLE_BYTES = 256 * 1024


def archive_kind(source: Source, raw: FileStream) -> Kind:
    plain = gunzipped(raw) is raw
    if source is Source.JSONL:
        return Kind.JSONL if plain and narrowed(raw) is raw else Kind.JSONL_STREAM
    if plain:
        return Kind.WARC
    return Kind.WARC_MEMBERS if _is_gzipped_by_record(raw) else Kind.WARC_STREAM


def _is_gzipped_by_record(raw: Stream) -> bool:
    # Only a hint: either way reads every record, but the wrong one is slow.
    member = Member(raw, 0)
    first = Unpacked(member.chunks)
    found = list(islice(frames(first), 2))
    if first.damage:
        return True
    if len(found) > 1:
        return False
    whole = not any(frame.problem for frame in found)
    return whole or (member.end is not None and is_record_member(raw, member.end))


def checksum(raw: Stream, size: int) -> str:
    """Tells whether the first `size` bytes of a file are still what they were."""
    length = min(size, _CHECKED_BYTES)
    ends = raw.read_at(0, length) + raw.read_at(size - length, length)
    return hashlib.sha256(ends).hexdigest()[:16]


def split(file: str, kind: str, start: int, size: int, step: int) -> Iterator[tuple[Piece, int]]:
    """Pieces of about `step` stored bytes from `start` to `size`, each with its weight."""
    if kind not in STREAMS:
        cuts: Iterable[int] = range(start + step, size, step)
        if kind == Kind.WARC and cuts:
            cuts = _record_starts(file, start, size, step)
        for begin, end in pairwise([start, *cuts, size]):
            yield Piece(kind, file, begin, end), end - begin
    else:
        # The unpacked size is only guessed, so the last piece is open.
        count = max(1, round(size / step))
        unpacked_step = int(step * _ratio(file, kind)) + 1 if count > 1 else 0
        for begin, end in pairwise([*(n * unpacked_step for n in range(count)), NO_END]):
            if end > start:  # which counts unpacked bytes, so the stream is cut whole and trimmed
                yield Piece(kind, file, max(begin, start), end), size if count == 1 else step


def packed(weighed: Iterable[tuple[_T, int]], step: int) -> Iterator[list[_T]]:
    """In groups that each end once they weigh `step`."""
    group, total = [], 0
    for thing, weight in weighed:
        group.append(thing)
        total += weight
        if total >= step:
            yield group
            group, total = [], 0
    if group:
        yield group


def _record_starts(file: str, start: int, size: int, step: int) -> Iterator[int]:
    # Hops from header to header: a search would also find WARC headers that pages quote.
    with storage.reporting("read", file), storage.open_file(file) as opened:
        for frame in frames(FileStream(opened, size), start):
            if frame.start - start >= step:
                yield (start := frame.start)


def _ratio(file: str, kind: str) -> float:
    """How many bytes one stored byte unpacks to, judged by the start of the file."""
    with storage.reporting("read", file), storage.open_file(file) as opened:
        sample = FileStream(opened, _SAMPLE_BYTES)
        stream = gunzipped(sample) if kind == Kind.WARC_STREAM else narrowed(gunzipped(sample))
        unpacked = sum(map(len, chunks_of(stream)))
    return unpacked / sample.size if unpacked else 1.0
