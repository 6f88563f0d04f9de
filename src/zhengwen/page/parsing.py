"""Builds a Page from markup."""

from __future__ import annotations

from collections.abc import Sequence

import turbohtml

from zhengwen.errors import InputError
from zhengwen.page import limits
from zhengwen.page.decoding import decode
from zhengwen.page.model import Page
from zhengwen.page.urls import absolute_url
from zhengwen.page.walk import walk


def as_text(html: bytes | str, encoding: str | None = None) -> str:
    """The markup as text, once it is known to be a page within the size limit."""
    if not isinstance(html, (str, bytes, bytearray, memoryview)):
        raise InputError(f"the page must be bytes or str, not {type(html).__name__}")
    limits.check_size(len(html))
    if isinstance(html, str):
        return html
    data = bytes(html)
    limits.check_is_page(data)
    if encoding is None and data.startswith((b"<\0", b"\0<")):
        name = "utf-16-le" if data[0] else "utf-16-be"
        raise InputError(f"the page is UTF-16 with no byte order mark: give its encoding, {name}")
    return decode(data, encoding)


def parse_page(markup: str, url: str | None = None, remove: Sequence[str] = ()) -> Page:
    """Parse once, and drop the elements that the `remove` selectors match."""
    document = turbohtml.parse(markup, positions=False, allow_declarative_shadow_roots=False)
    count = document.xpath("count(//node())")
    assert isinstance(count, float)
    limits.check_nodes(count)
    for selector in remove:
        document.remove(selector)
    boxes, blocks = walk(document)
    return Page(markup, document, url, _base_url(document, url), boxes, blocks)


def _base_url(document: turbohtml.Document, url: str | None) -> str | None:
    """What relative URLs resolve against. A saved page often names its own address."""
    if not url:
        named = document.select('link[rel="canonical" i], meta[property="og:url"]')
        addresses = (element.attr("href") or element.attr("content") or "" for element in named)
        url = next((a for a in addresses if a.startswith(("http://", "https://"))), None)
    for base in document.iter_elements("base"):
        if href := base.attr("href"):
            return absolute_url(href, url) or url
    return url
