"""Reads at any offset of a file, or of what a gzipped or UTF-16 file unpacks to."""

from __future__ import annotations

import codecs
import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO, Protocol

from zlib_ng import zlib_ng as zlib

from zhengwen.fetching.files import GZIP_SIGNATURE
from zhengwen.page.limits import MAX_BYTES

NO_END = sys.maxsize
CHUNK_BYTES = 32 * 1024
GZIP_WINDOW = 16 + zlib.MAX_WBITS
# Enough to step back over any record that was read, with no need to unpack from the start.
_KEPT_BYTES = MAX_BYTES + (1 << 20)
_MAX_MATCH_BYTES = 128


class Damage(Exception):
    """Compressed data cannot be read beyond this point."""


class Stream(Protocol):
    damage: str | None  # why the stream ended early, once that is known

    def read_at(self, offset: int, size: int) -> bytes: ...


class FileStream:
    """The first `size` bytes of a file, whatever has been added to it since it was planned."""

    damage: str | None = None

    def __init__(self, file: BinaryIO, size: int = NO_END) -> None:
        self._file = file
        self.size = min(size, file.seek(0, 2))

    def read_at(self, offset: int, size: int) -> bytes:
        if offset >= self.size:
            return b""
        self._file.seek(offset)
        return self._file.read(min(size, self.size - offset))


class Unpacked:
    """Chunks that can be made only in order. Going far back starts them again."""

    def __init__(self, chunks: Callable[[], Iterator[bytes]]) -> None:
        self.damage: str | None = None
        self._make_chunks = chunks
        self._size = NO_END
        self._rewind()

    def _rewind(self) -> None:
        self._chunks = self._make_chunks()
        self._buffer = bytearray()
        self._start = 0

    def read_at(self, offset: int, size: int) -> bytes:
        if offset >= self._size:
            return b""
        if offset < self._start:
            self._rewind()
        while (end := self._start + len(self._buffer)) < min(offset + size, self._size):
            try:
                self._buffer += next(self._chunks)
            except (StopIteration, Damage) as stop:
                self._size, self.damage = end, str(stop) or None
            if (spare := min(offset, end) - _KEPT_BYTES - self._start) > 0:
                del self._buffer[:spare]
                self._start += spare
        with memoryview(self._buffer) as view:
            return bytes(view[offset - self._start : offset - self._start + size])


class Member:
    """One gzip member. Its `end` is known once its chunks have been read without damage."""

    def __init__(self, raw: Stream, start: int) -> None:
        self._raw = raw
        self._start = start
        self.end: int | None = None

    def chunks(self) -> Iterator[bytes]:
        inflater = zlib.decompressobj(GZIP_WINDOW)
        offset = self._start
        most = 2048  # a small first step saves the headers of a record that is damaged later
        while not inflater.eof:
            if not (data := inflater.unconsumed_tail):
                data = self._raw.read_at(offset, CHUNK_BYTES)
                offset += len(data)
            try:
                chunk = inflater.decompress(data, most)
            except zlib.error as error:  # type: ignore[misc]  # mistyped in its stubs
                raise Damage(f"the gzip data is corrupt ({error})") from None
            if not (data or chunk or inflater.eof):
                raise Damage("the gzip data is truncated")
            if inflater.eof:
                self.end = offset - len(inflater.unused_data)
            yield chunk
            most = 8 * CHUNK_BYTES


def gunzipped(raw: Stream) -> Stream:
    """The stream itself, or all its members as one if it is gzipped."""
    return Unpacked(partial(_members, raw)) if raw.read_at(0, 2) == GZIP_SIGNATURE else raw


def _members(raw: Stream) -> Iterator[bytes]:
    offset: int | None = 0
    while offset is not None and raw.read_at(offset, 16).strip(b"\0\r\n"):
        member = Member(raw, offset)
        yield from member.chunks()
        offset = member.end


def narrowed(stream: Stream) -> Stream:
    """The stream itself, or as UTF-8 if it is UTF-16 or UTF-32, in which lines cannot be found."""
    encoding = json.detect_encoding(stream.read_at(0, 4))
    if encoding.startswith("utf-8"):
        return stream

    def chunks() -> Iterator[bytes]:
        for text in codecs.iterdecode(chunks_of(stream), encoding, "replace"):
            yield text.encode()
        if stream.damage:
            raise Damage(stream.damage)

    return Unpacked(chunks)


def chunks_of(stream: Stream, offset: int = 0) -> Iterator[bytes]:
    while chunk := stream.read_at(offset, CHUNK_BYTES):
        yield chunk
        offset += len(chunk)


def find(stream: Stream, pattern: re.Pattern[bytes], offset: int, end: int = NO_END) -> int | None:
    """Where a short pattern next starts, before `end`."""
    while offset < end and (data := stream.read_at(offset, CHUNK_BYTES + _MAX_MATCH_BYTES)):
        if match := pattern.search(data):
            return offset + match.start() if offset + match.start() < end else None
        offset += CHUNK_BYTES
    return None


def lines(stream: Stream, offset: int, limit: int) -> Iterator[tuple[int, bytes]]:
    """The offset and content of each line that starts at or after `offset`.

    CR and LF each end a line. Of a line past `limit`, little more than that is kept.
    """
    partial_line = offset > 0
    start = position = max(offset - 1, 0)
    parts: list[bytes] = []
    for chunk in chunks_of(stream, position):
        chunk, begin = chunk.replace(b"\r", b"\n"), 0
        while (end := chunk.find(b"\n", begin)) >= 0:
            if not partial_line:
                yield start, b"".join([*parts, chunk[begin:end]])
            partial_line, parts, begin = False, [], end + 1
            start = position + begin
        if not partial_line and position - start <= limit:
            parts.append(chunk[begin:])
        position += len(chunk)
    if not partial_line and (position > start or stream.damage):
        yield start, b"".join(parts)
