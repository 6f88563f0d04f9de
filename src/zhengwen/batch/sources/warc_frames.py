"""Finds where WARC records start and end, and the next one after any damage.

fastwarc reads each record; its own iterator cannot start at an arbitrary offset, and one damaged
record ends it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from zhengwen.batch.sources.streams import NO_END, Member, Stream, Unpacked, find

MAX_HEADER_BYTES = 32 * 1024
_USUAL_HEADER_BYTES = 2048

_RECORD_START = re.compile(rb"WARC/\d\.\d{1,2}\r?\n[\w-]{1,60}:")
_MEMBER_START = re.compile(rb"\x1f\x8b\x08")
_NOT_PADDING = re.compile(rb"[^\s\0]")
_HEADER_END = re.compile(rb"\n\r?\n")
_LENGTH = re.compile(rb"\ncontent-length:[ \t]*(\d{1,18})[ \t]*\r?\n", re.IGNORECASE)
# Writers differ in how many line ends they put after a record.
_RECORD_END = re.compile(rb"[\r\n]{0,8}(?:WARC/|\Z)")


class Frame(NamedTuple):
    """A record's place in its stream. With a `problem`, only its `header` may be known."""

    start: int
    header: bytes = b""
    length: int = 0
    problem: str | None = None


def starts_record(data: bytes) -> bool:
    return _RECORD_START.match(data.lstrip()) is not None


def frames(stream: Stream, start: int = 0) -> Iterator[Frame]:
    """Every record from `start`, and a frame with a problem for each damaged stretch."""
    offset, last_end = find(stream, _NOT_PADDING, start), start
    while offset is not None:
        frame = _frame_at(stream, offset)
        last_end = offset + len(frame.header) + frame.length
        if frame.problem:
            offset = find(stream, _RECORD_START, offset + 1)
        else:
            offset = _after_padding(stream, last_end)
        if offset is None and stream.damage:
            yield frame._replace(problem=stream.damage)
            return
        yield frame
    if stream.damage:
        yield Frame(last_end, problem=stream.damage)


def _after_padding(stream: Stream, offset: int) -> int | None:
    if stream.read_at(offset, 5) == b"\r\n\r\nW":
        return offset + 4
    return find(stream, _NOT_PADDING, offset)


def _frame_at(stream: Stream, offset: int) -> Frame:
    data = stream.read_at(offset, _USUAL_HEADER_BYTES)
    if not _RECORD_START.match(data):
        return Frame(offset, problem="the data here is not a WARC record")
    end = _HEADER_END.search(data) or _HEADER_END.search(stream.read_at(offset, MAX_HEADER_BYTES))
    if not end:
        return Frame(offset, problem="the record's header is truncated")
    header = end.string[: end.end()]
    if _RECORD_START.search(header, 1):
        return Frame(offset, problem="the record's header is truncated")
    if not (stated := _LENGTH.search(header)):
        return Frame(offset, header, problem="the record has no valid Content-Length")
    length = int(stated[1])
    if not _ends_well(stream, offset + len(header), length, header):
        problem = f"the record is truncated, or its Content-Length of {length} is false"
        return Frame(offset, header, problem=problem)
    return Frame(offset, header, length)


def _ends_well(stream: Stream, start: int, length: int, header: bytes) -> bool:
    tail = stream.read_at(start + length - 1, 16)
    if not tail or _RECORD_END.match(tail, 1):
        return bool(tail)
    # Junk follows the record, unless it was cut and its end falls on a later page's blank line.
    blank_line = b"\r\n\r\n" if header.endswith(b"\r\n") else b"\n\n"
    return (
        tail.startswith(blank_line, 1)
        and find(stream, _RECORD_START, start, start + length) is None
    )


def member_frames(raw: Stream, start: int, end: int) -> Iterator[tuple[int, Stream, Frame]]:
    """The records of the gzip members that start in a range, each with its member's offset.

    Damage belongs to the range that holds the last good start before it, so that ranges which
    meet give what their union would.
    """
    offset = 0 if start == 0 else next_member(raw, start, end)
    while offset is not None:
        if offset >= end and is_record_member(raw, offset):
            return
        member = Member(raw, offset)
        stream = Unpacked(member.chunks)
        for frame in frames(stream):
            yield offset, stream, frame
        if member.end is None:
            offset = next_member(raw, offset + 1, end)
        else:
            offset = member.end if raw.read_at(member.end, 1) == b"\x1f" else None
            offset = offset or find(raw, _NOT_PADDING, member.end)


def is_record_member(raw: Stream, offset: int) -> bool:
    return starts_record(Unpacked(Member(raw, offset).chunks).read_at(0, 128))


def next_member(raw: Stream, offset: int, end: int = NO_END) -> int | None:
    while (found := find(raw, _MEMBER_START, offset, end)) is not None:
        if is_record_member(raw, found):
            return found
        offset = found + 1
    return None
