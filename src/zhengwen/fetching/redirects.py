"""Where a response sends its reader: by `Location`, by `Refresh` or by a `<meta>` refresh."""

from __future__ import annotations

import re
from contextlib import suppress
from urllib.parse import quote_from_bytes, urlsplit

from zhengwen.errors import InputError
from zhengwen.page.parsing import as_text, parse_page
from zhengwen.page.urls import absolute_url

MAX_REFRESHES = 3
# A page that says more than this before it sends the reader on is the page that was asked for.
_MAX_NOTICE_LENGTH = 300
_MAX_NOTICE_BYTES = 1024 * 1024
_MAX_DELAY = 5

_META_REFRESH = re.compile(rb"""http-equiv\s*=\s*["']?refresh""", re.IGNORECASE)
_REFRESH = re.compile(
    r"""\s*+(\d{0,9}+)[\d.]*+\s*+[;,]?\s*+(?:url\s*+=\s*+)?(?:"([^"]*)|'([^']*)|(.*))""",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_HOST = re.compile(rb"(?<=//)[^/?#]+")
_NOT_ASCII = re.compile(rb"[\x80-\xff]+")
_FRONT_PAGE = re.compile(r"/?(?:(?:index|default)\.\w+)?", re.IGNORECASE)


def header_as_url(value: bytes) -> str:
    """In ASCII, as browsers send it on: the server's own bytes, whatever their encoding."""
    if (host := _HOST.search(value)) and b"/" not in value[: host.start() - 2]:
        with suppress(UnicodeError):
            name, colon, port = host[0].decode().partition(":")
            value = value.replace(host[0], name.encode("idna") + f"{colon}{port}".encode(), 1)
    return _NOT_ASCII.sub(lambda found: quote_from_bytes(found[0]).encode(), value).decode()


def refresh_target(
    body: bytes, url: str, header: str | None = None, charset: str | None = None
) -> str | None:
    """Where a page that only says "moved" sends its reader, which may be to `url` again."""
    if len(body) > _MAX_NOTICE_BYTES or not (header or _META_REFRESH.search(body)):
        return None
    try:
        page = parse_page(as_text(body, None, charset), url)
    except InputError:
        return None
    if sum(block.length for block in page.blocks) > _MAX_NOTICE_LENGTH:
        return None
    if header:
        return _target(header, url, url)
    tag = page.document.select_one('meta[http-equiv="refresh" i]:not(noscript *)')
    return None if tag is None else _target(tag.attr("content") or "", url, page.base_url)


def _target(instruction: str, url: str, base: str | None) -> str | None:
    found = _REFRESH.match(instruction)
    if not (found and found[1]) or (delay := int(found[1])) > _MAX_DELAY:
        return None
    reference = (found[2] or found[3] or found[4] or "").strip()
    target = absolute_url(reference, base) if reference else url
    # "This story was removed; back to the front page in 3 seconds" is the answer itself.
    if target and delay and _is_front_page(target) and not _is_front_page(url):
        return None
    return target


def _is_front_page(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return not parts.query and _FRONT_PAGE.fullmatch(parts.path) is not None
