"""Turns the pieces of a task into items, in the same order every time."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from functools import partial
from itertools import takewhile

from zhengwen.batch import storage
from zhengwen.batch.errors import BatchError, PageError, Skipped
from zhengwen.batch.sources import jsonl, warc
from zhengwen.batch.sources.model import STREAMS, Item, Kind, Loaded, Piece, failing
from zhengwen.batch.sources.streams import FileStream, gunzipped, narrowed
from zhengwen.errors import InputError
from zhengwen.fetching.files import read_stream


class Reader:
    """Keeps its place in a file that unpacks only from its start, ready for the next piece."""

    def __init__(self) -> None:
        self._file: str | None = None
        self._stream: Generator[Item, None, None] | None = None
        self._next: Item | None = None
        self._passed = -1  # the offset of the last item taken

    def items(self, piece: Piece) -> Iterator[Item]:
        item = partial(Item, piece.file, piece.start, piece.url)
        if piece.kind == Kind.URL:
            yield item(None)
        elif piece.kind == Kind.SKIPPED:
            yield item(failing(Skipped(piece.note)))
        elif piece.kind == Kind.PROBLEM:
            yield item(failing(PageError(piece.note, piece.cause)))
        elif piece.kind == Kind.PAGE:
            yield item(partial(_load_page, str(piece.file)))
        else:
            with storage.reporting("read", str(piece.file)):
                try:
                    read = self._streamed if piece.kind in STREAMS else _read
                    yield from read(str(piece.file), piece)
                except FileNotFoundError:
                    yield item(failing(InputError("the file was removed before it was read")))

    def forget(self) -> None:
        if self._stream is not None:
            self._stream.close()
        self._file = self._stream = self._next = None

    def _streamed(self, file: str, piece: Piece) -> Iterator[Item]:
        if self._stream is None or self._file != file or self._passed >= piece.start:
            self.forget()
            stream = _read(file, piece)
            self._next = next(stream, None)
            self._file, self._stream, self._passed = file, stream, -1
        while (item := self._next) is not None and item.offset < piece.end:
            self._passed = item.offset
            if item.offset >= piece.start:
                yield item
            self._next = next(self._stream, None)


def _read(file: str, piece: Piece) -> Generator[Item, None, None]:
    """The items of the piece's range; of a stream, all items."""
    with storage.open_file(file) as opened:
        raw = FileStream(opened)
        if piece.kind == Kind.WARC_STREAM:
            yield from warc.items(file, gunzipped(raw))
        elif piece.kind == Kind.JSONL_STREAM:
            yield from jsonl.items(file, narrowed(gunzipped(raw)))
        elif piece.kind == Kind.WARC_MEMBERS:
            yield from warc.member_items(file, raw, piece.start, piece.end)
        else:
            items = (warc.items if piece.kind == Kind.WARC else jsonl.items)(file, raw, piece.start)
            yield from takewhile(lambda item: item.offset < piece.end, items)


def _load_page(path: str) -> Loaded:
    try:
        with storage.reporting("read", path), storage.open_file(path) as file:
            page = read_stream(file)
    except BatchError as error:
        # A store that is down must stop the job, or it would fail every page in turn.
        if storage.is_remote(path) and not isinstance(error.__cause__, FileNotFoundError):
            raise
        raise InputError(str(error)) from None
    return Loaded(page.html, page.url, charset=page.charset)
