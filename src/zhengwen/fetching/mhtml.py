"""Finds the page in a browser's "single file" archive (RFC 2557)."""

from __future__ import annotations

import binascii
import codecs
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from zhengwen.errors import InputError, LimitError
from zhengwen.fetching.sniffing import BLANK
from zhengwen.page.urls import absolute_url, is_web

if TYPE_CHECKING:
    from email.message import Message

# The archive also holds the page's images, so it may be larger than the page.
MAX_BYTES = 200 * 1024 * 1024
_MAX_HEADER_BYTES = 32 * 1024
_MAX_PARTS = 200  # looked through for the page, which browsers put first
_MAX_DEPTH = 2

_HEADER_START = re.compile(rb"[A-Za-z][\w-]*:")
_MIME_HEADER = re.compile(rb"^(?:content-type:\s*multipart/|mime-version:)", re.I | re.M)
_HEADER_END = re.compile(rb"\n[ \t]*\r?\n")
_LINE_PADDING = re.compile(rb"(?<![ \t])[ \t]++(?=\r?\n|\Z)")  # not data, by RFC 2045
_PAGE_TYPES = ("text/html", "application/xhtml+xml")


def is_mhtml(data: bytes) -> bool:
    head = _HEADER_END.split(_as_saved(data[:_MAX_HEADER_BYTES]), 1)[0]
    return bool(_HEADER_START.match(head) and _MIME_HEADER.search(head))


def main_page(data: bytes) -> tuple[bytes, str | None, str | None]:
    """The page's markup, the address that it was saved from, and its declared charset."""
    if len(data) > MAX_BYTES:
        raise LimitError(f"the MHTML file is larger than the limit of {MAX_BYTES >> 20} MB")
    archive, content = _split(_as_saved(data))
    part, body = _root_part(archive, content)
    locations = (part["Content-Location"], archive["Snapshot-Content-Location"])
    url = next(filter(None, map(_address, locations)), None)
    return _decoded(part, body), url, part.get_content_charset()


def _root_part(archive: Message, content: bytes) -> tuple[Message, bytes]:
    """The page that `start=` names or holds; failing that, the first page without an id."""
    start = _as_id(archive.get_param("start"))
    unnamed = None
    for count, (names, part, body) in enumerate(_parts(archive, content, ())):
        if count == _MAX_PARTS:
            raise LimitError(f"the MHTML file has no HTML page in its first {_MAX_PARTS} parts")
        if part.get_content_type() in _PAGE_TYPES:
            if not start or start in (*names, _as_id(part["Content-Location"])):
                return part, body
            if unnamed is None and not any(names):
                unnamed = part, body
    if unnamed is None:
        raise InputError("the MHTML file holds no HTML page")
    return unnamed


def _as_id(value: object) -> str:
    return "".join(str(value or "").split()).strip("<>").lower().removeprefix("cid:")


def _as_saved(data: bytes) -> bytes:
    """Undo what a text editor may have done to the file."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    return data.lstrip(BLANK)


def _split(entity: bytes) -> tuple[Message, bytes]:
    from email import message_from_string  # slow to import, and seldom needed

    end = _HEADER_END.search(entity, 0, _MAX_HEADER_BYTES)
    if end is None:
        return message_from_string(""), entity
    head = entity[: end.start()].decode("utf-8", "replace").lstrip()
    return message_from_string(f"{head}\n\n"), entity[end.end() :]


def _parts(
    entity: Message, body: bytes, names: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Message, bytes]]:
    """Each part, with its id and those of the parts that it is nested in."""
    # The email parser would go through every line of every image; this stops at the page.
    boundary = entity.get_boundary()
    if not boundary or len(names) == _MAX_DEPTH:
        yield names, entity, body
        return
    delimiter = b"--" + boundary.encode()
    start = body.find(delimiter)
    for _ in range(_MAX_PARTS + 1):
        if start >= 0 and body.startswith(b"--", start + len(delimiter)):
            return
        end = body.find(b"\n" + delimiter, start + 1)
        if start < 0 or end < 0:
            raise InputError("the MHTML file is truncated")
        part, content = _split(body[start + len(delimiter) : end].removesuffix(b"\r"))
        yield from _parts(part, content, (*names, _as_id(part["Content-ID"])))
        start = end + 1


def _decoded(part: Message, body: bytes) -> bytes:
    encoding = part.get("Content-Transfer-Encoding", "").strip().lower()
    try:
        if encoding == "quoted-printable":
            return binascii.a2b_qp(_LINE_PADDING.sub(b"", body))
        return binascii.a2b_base64(body) if encoding == "base64" else body
    except binascii.Error as error:
        raise InputError(f"the page in the MHTML file is corrupt ({error})") from None


def _address(location: str | None) -> str | None:
    from email.policy import default

    # A long address is folded over lines, and a non-ASCII one may be in encoded words.
    unfolded = default.header_fetch_parse("Content-Location", location or "")
    address = "".join(unfolded.split())
    return absolute_url(address, None) if is_web(address) else None
