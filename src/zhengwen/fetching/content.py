"""Reads a response's body within a size limit.

httpx inflates each chunk whole, and nested codings multiply, so its own decoding cannot be capped.
"""

from __future__ import annotations

import zlib

import httpx

from zhengwen.errors import FetchError, InputError, LimitError
from zhengwen.fetching.deadline import Deadline
from zhengwen.files import GZIP_SIGNATURE
from zhengwen.page import limits

ACCEPTED_CODINGS = "gzip, deflate"
_UNREAD_CODINGS = ("br", "zstd", "compress")
_MAX_CODINGS = 3
_MAX_GZIP_MEMBERS = 400

# By media type, or by its first half.
_NOT_PAGES = {
    "application/pdf": "a PDF",
    "application/json": "JSON",
    "application/zip": "a ZIP archive",
    "application/javascript": "a script",
    "text/javascript": "a script",
    "text/css": "a style sheet",
    "image": "an image",
    "video": "a video",
    "audio": "audio",
    "font": "a font",
}


def media_type(response: httpx.Response) -> str:
    declared: str = response.headers.get("Content-Type", "")
    return declared.partition(";")[0].strip().lower()


def read_page(response: httpx.Response, limit: int, deadline: Deadline) -> bytes:
    """The body, unless its type or its first bytes show that it is no page."""
    kind = media_type(response)
    if name := _NOT_PAGES.get(kind) or _NOT_PAGES.get(kind.partition("/")[0]):
        raise InputError(f"the response is {name}, not an HTML page")
    data = read_body(response, limit, deadline)
    if data.startswith(GZIP_SIGNATURE):  # a .gz file, or compression that was not declared
        data = _decompress(data, "gzip", limit)
    limits.check_is_page(data)
    if not data:
        raise InputError("the response is empty")
    return data


def read_body(response: httpx.Response, limit: int, deadline: Deadline) -> bytes:
    # The HTTP parser has checked that it is a number.
    _check_size(int(response.headers.get("Content-Length", 0)), limit)
    assert isinstance(response.stream, httpx.SyncByteStream)
    received = bytearray()
    for chunk in response.stream:
        received += chunk
        _check_size(len(received), limit)
        deadline.check()
    deadline.check()  # a connection that was cut looks like the end of a body of no stated length
    codings = response.headers.get_list("Content-Encoding", split_commas=True)
    if len(codings) > _MAX_CODINGS:
        raise FetchError(f"the response is compressed more than {_MAX_CODINGS} times over")
    data = bytes(received)
    for coding in reversed(codings):
        data = _decompress(data, coding.lower(), limit)
    return data


def _decompress(data: bytes, coding: str, limit: int) -> bytes:
    if coding in _UNREAD_CODINGS:
        raise FetchError(
            f"the response is compressed with {coding}; only gzip and deflate are read"
        )
    try:
        if coding in ("gzip", "x-gzip") and data.startswith(GZIP_SIGNATURE):
            data = _inflate(data, zlib.MAX_WBITS | 16, limit)
        elif coding == "deflate" and data:
            # Servers send it both with and without zlib's header.
            wrapped = data[0] & 0x0F == zlib.DEFLATED and int.from_bytes(data[:2]) % 31 == 0
            data = _inflate(data, zlib.MAX_WBITS if wrapped else -zlib.MAX_WBITS, limit)
    except zlib.error as error:
        raise FetchError(f"the response's {coding} data is corrupt ({error})") from None
    return data


def _inflate(data: bytes, window_bits: int, limit: int) -> bytes:
    inflated = bytearray()
    for _ in range(_MAX_GZIP_MEMBERS):
        inflater = zlib.decompressobj(window_bits)
        inflated += inflater.decompress(data, limit + 1 - len(inflated))
        _check_size(len(inflated), limit)
        if not inflater.eof:
            raise FetchError("the response's compressed data is truncated")
        data = inflater.unused_data
        if not data.startswith(GZIP_SIGNATURE):  # browsers too ignore what trails the data
            return bytes(inflated)
    raise LimitError(f"the response has more than the limit of {_MAX_GZIP_MEMBERS} gzip members")


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        shown = f"{limit:,} bytes" if limit % 2**20 else f"{limit >> 20} MB"
        raise LimitError(f"the response is larger than the limit of {shown}")
