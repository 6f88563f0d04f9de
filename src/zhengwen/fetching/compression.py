"""Undoes HTTP's content codings within a size limit.

httpx inflates each chunk whole, and nested codings multiply, so its own decoding cannot be capped.
"""

from __future__ import annotations

import zlib
from collections.abc import Sequence

from zhengwen.errors import FetchError, LimitError
from zhengwen.fetching.files import GZIP_SIGNATURE

ACCEPTED_CODINGS = "gzip, deflate"
_UNREAD_CODINGS = ("br", "zstd", "compress")
_MAX_CODINGS = 3
_MAX_GZIP_MEMBERS = 400


def decompressed(data: bytes, codings: Sequence[str], limit: int) -> bytes:
    """`codings` are in the order in which they were applied, as the header lists them."""
    if len(codings) > _MAX_CODINGS:
        raise FetchError(f"the response is compressed more than {_MAX_CODINGS} times over")
    for coding in reversed(codings):
        data = _decompress(data, coding.strip().lower(), limit)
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
        check_size(len(inflated), limit)
        if not inflater.eof:
            raise FetchError("the response's compressed data is truncated")
        data = inflater.unused_data
        if not data.startswith(GZIP_SIGNATURE):  # browsers too ignore what trails the data
            return bytes(inflated)
    raise LimitError(f"the response has more than the limit of {_MAX_GZIP_MEMBERS} gzip members")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        shown = f"{limit:,} bytes" if limit % 2**20 else f"{limit >> 20} MB"
        raise LimitError(f"the response is larger than the limit of {shown}")
