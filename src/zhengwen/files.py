"""Reads a saved page: plain HTML, gzip, or a browser's MHTML, told apart by content."""

from __future__ import annotations

import gzip
import io
import os
import re
import zlib
from dataclasses import dataclass
from typing import BinaryIO

from zhengwen.errors import InputError, LimitError
from zhengwen.page import limits

GZIP_SIGNATURE = b"\x1f\x8b"
# An MHTML file also holds the page's images, so it may be larger than the page.
MAX_MHTML_BYTES = 200 * 1024 * 1024
_HEAD_BYTES = 16 * 1024
_MAX_PARTS = 10_000

_BLANK_START = b"\xef\xbb\xbf \t\r\n"
_HEADER_LINE = re.compile(rb"[A-Za-z][\w-]*:")
_MULTIPART = re.compile(rb"^content-type:\s*multipart/", re.IGNORECASE | re.MULTILINE)
_MIME_VERSION = re.compile(rb"^mime-version:", re.IGNORECASE | re.MULTILINE)
_BLANK_LINE = re.compile(rb"\r?\n\r?\n")


@dataclass(frozen=True, slots=True)
class SavedPage:
    html: bytes | str
    url: str | None = None  # the address that the file says it was saved from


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
    page = _from_mhtml(data) if _is_mhtml(data) else SavedPage(data)
    assert isinstance(page.html, bytes)
    limits.check_size(len(page.html))
    limits.check_is_page(page.html)
    if not page.html.strip(_BLANK_START):
        raise InputError("the input is empty")
    return page


def _read_to_limit(stream: BinaryIO | gzip.GzipFile) -> bytes:
    """All of the stream, or just enough to show that it is past its limit."""
    data = stream.read(limits.MAX_BYTES + 1)
    if len(data) > limits.MAX_BYTES and _is_mhtml(data):
        data += stream.read(MAX_MHTML_BYTES - limits.MAX_BYTES)
    return data


def _gunzip(data: bytes) -> bytes:
    try:
        return _read_to_limit(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except EOFError:
        raise InputError("the gzip data is truncated") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"the gzip data is corrupt ({error})") from None


def _is_mhtml(data: bytes) -> bool:
    head = _BLANK_LINE.split(data[:_HEAD_BYTES].lstrip(_BLANK_START), 1)[0]
    return bool(
        _HEADER_LINE.match(head) and (_MULTIPART.search(head) or _MIME_VERSION.search(head))
    )


def _from_mhtml(data: bytes) -> SavedPage:
    from email import message_from_bytes  # slow to import, and seldom needed

    if len(data) > MAX_MHTML_BYTES:
        raise LimitError(f"the MHTML file is larger than the limit of {MAX_MHTML_BYTES >> 20} MB")
    message = message_from_bytes(data.lstrip(_BLANK_START))
    for part in message.walk():
        if part.get_content_type() == "text/html":
            html = part.get_payload(decode=True)
            assert isinstance(html, bytes)
            return SavedPage(html, part.get("Content-Location"))
    raise InputError("the MHTML file holds no HTML page")
