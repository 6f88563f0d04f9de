"""Builds a Page from markup."""

from __future__ import annotations

import re
from collections.abc import Sequence

import turbohtml

from zhengwen.errors import InputError
from zhengwen.page import limits, removal
from zhengwen.page.decoding import decode
from zhengwen.page.depth import check_shape
from zhengwen.page.head import Head
from zhengwen.page.model import Page
from zhengwen.page.tally import tally
from zhengwen.page.urls import absolute_url
from zhengwen.page.walk import walk

_OPEN_FRAME = re.compile(r"<iframe\b[^<>]*+>(?:(?<=/>)|(?=\s*+</noscript))", re.IGNORECASE)


def as_text(html: bytes | str, encoding: str | None = None, charset: str | None = None) -> str:
    """The markup as text, once it is known to be a page within the size limit.

    `charset` is from the header that came with the bytes.
    """
    if not isinstance(html, (str, bytes, bytearray, memoryview)):
        raise InputError(f"the page must be bytes or str, not {type(html).__name__}")
    limits.check_size(len(html))
    if isinstance(html, str):
        limits.check_is_markup(html)
        return str(html)
    data = bytes(html)
    limits.check_is_page(data)
    if encoding is None and data.startswith((b"<\0", b"\0<")):
        name = "utf-16-le" if data[0] else "utf-16-be"
        raise InputError(f"the page is UTF-16 with no byte order mark: give its encoding, {name}")
    markup = decode(data, encoding, charset)
    limits.check_is_markup(markup)
    return markup


def parse_page(
    markup: str, url: str | None = None, remove: Sequence[str] = (), whole: bool = False
) -> Page:
    """Parse once, without what `remove` selects. Long menus give no blocks, unless `whole`."""
    page = walked_page(markup, url, remove, whole)
    tally(page)
    return page


def walked_page(
    markup: str, url: str | None = None, remove: Sequence[str] = (), whole: bool = False
) -> Page:
    """The page before its tally, which training alters."""
    check_shape(markup)
    document = _parse(markup)
    # A frame left open, as in <noscript> or in a page saved as XML, would swallow the page.
    if any("<" in frame.text for frame in document.iter_elements("iframe")):
        closed, count = _OPEN_FRAME.subn(r"\g<0></iframe>", markup)
        document = _parse(closed) if count else document
    for selector in remove:
        removal.remove(document, selector)
    boxes, blocks = walk(document, skip_menus=not whole)
    head = Head(document)
    return Page(markup, document, head, url, _base_url(head, url), boxes, blocks)


def _parse(markup: str) -> turbohtml.Document:
    return turbohtml.parse(markup, positions=False, allow_declarative_shadow_roots=False)


def _base_url(head: Head, url: str | None) -> str | None:
    """What relative URLs resolve against. A saved page often names its own address."""
    addresses = (head.canonical or "", head.content("og:url"))
    url = url or next((a for a in addresses if a.startswith(("http://", "https://"))), None)
    return absolute_url(head.base or "", url) or url
