"""A browser spells a link's query in the page's encoding, and so that is what servers read."""

from __future__ import annotations

import codecs
import re
from urllib.parse import quote

from zhengwen.page.decoding import encoding_of
from zhengwen.page.model import Page

_QUERY = re.compile(r"((?:https?:|(?![a-z]+:))[^?#]*\?)([^#]*)(.*)", re.IGNORECASE | re.DOTALL)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def encode_queries(page: Page, data: bytes, encoding: str | None, charset: str | None) -> None:
    """Rewrite the links of a page that was read from `data`, unless that is Unicode."""
    declared = page.head.charset or page.head.content("http-equiv:content-type")
    if "utf" in (encoding or charset or declared).lower():
        return
    links = [
        (element, name, found)
        for element in page.document.select('[href*="?"], [src*="?"]')
        for name in ("href", "src")
        if not (address := element.attr(name) or "").isascii()
        and (found := _QUERY.match(address.strip()))
    ]
    if not links or data == page.markup.encode(errors="replace"):  # whatever its label says
        return
    codec = codecs.lookup(encoding or encoding_of(data, charset)).name.replace("gb2312", "gbk")
    if codec.startswith("utf"):
        return
    for element, name, found in links:
        query = _NOT_ASCII.sub(
            lambda letters: quote(letters[0], "", codec, "xmlcharrefreplace"), found[2]
        )
        element.attrs[name] = found[1] + query + found[3]
