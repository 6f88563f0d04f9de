"""Reads a saved page: HTML, gzip or MHTML, told apart by content."""

from __future__ import annotations

import gzip
import io
import os
import zlib
from dataclasses import dataclass
from typing import BinaryIO

from zhengwen.errors import InputError
from zhengwen.fetching import mhtml
from zhengwen.fetching.sniffing import BLANK, check_is_page
from zhengwen.page import limits

GZIP_SIGNATURE = b"\x1f\x8b"


@dataclass(frozen=True, slots=True)
class SavedPage:
    html: bytes | str
    url: str | None = None  # the address that the file says it was saved from
    charset: str | None = None  # what its header declares


def read_page(path: str | os.PathLike[str]) -> SavedPage:
    """The page in a file. Every error names the file."""
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder, not a page: use `zhengwen batch` for folders")
    try:
        with open(path, "rb") as file:
            return read_stream(file)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None


def read_stream(stream: BinaryIO) -> SavedPage:
    """The page in an open file, of which no more is read than the limits allow."""
    return unpack_page(_read_to_limit(stream))


def unpack_page(data: bytes) -> SavedPage:
    """The page in a file's content."""
    if data.startswith(GZIP_SIGNATURE):
        limits.check_size(len(data))
        data = _gunzip(data)
    html, url, charset = mhtml.main_page(data) if mhtml.is_mhtml(data) else (data, None, None)
    check_is_page(html)
    limits.check_size(len(html))
    if not html.strip(BLANK):
        raise InputError("the input is empty")
    return SavedPage(html, url, charset)


def _read_to_limit(stream: BinaryIO | gzip.GzipFile) -> bytes:
    """All of the stream, or just enough to show that it is past its limit."""
    data = stream.read(limits.MAX_BYTES + 1)
    if len(data) > limits.MAX_BYTES and mhtml.is_mhtml(data):
        data += stream.read(mhtml.MAX_BYTES - limits.MAX_BYTES)
    return data


def _gunzip(data: bytes) -> bytes:
    try:
        return _read_to_limit(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except EOFError:
        raise InputError("the gzip data is truncated") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"the gzip data is corrupt ({error})") from None
