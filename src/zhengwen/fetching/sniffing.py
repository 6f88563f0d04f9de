"""Tells a page from the text formats that are mistaken for one, by content alone."""

from __future__ import annotations

import re

from zhengwen.errors import InputError
from zhengwen.page import limits

HEAD_BYTES = 16 * 1024
BLANK = b"\xef\xbb\xbf \t\r\n"
FEED_ROOTS = ("rss", "feed", "rdf")
SITEMAP_ROOTS = ("urlset", "sitemapindex")

_FIRST_TAG = re.compile(rb"(?:[^<]++|<!--.*?-->|<(?!!--)\W)*+<(?:\w{1,20}:)?([\w-]+)", re.DOTALL)
_JSON_START = re.compile(rb'(?:\[\s*)?\{\s*"[^"\n]*"\s*:')


def root_element(data: bytes) -> str:
    found = _FIRST_TAG.match(data, 0, HEAD_BYTES)
    return found[1].decode().lower() if found else ""


def check_is_page(data: bytes) -> None:
    limits.check_is_page(data)
    head = data[:HEAD_BYTES].lstrip(BLANK)
    if head.startswith(b"WARC/"):
        raise InputError("the input is a WARC archive, not a page: use `zhengwen batch`")
    if _JSON_START.match(head):
        raise InputError("the input is JSON, not an HTML page")
    if (root := root_element(head)) in FEED_ROOTS + SITEMAP_ROOTS:
        name = "feed" if root in FEED_ROOTS else "sitemap"
        raise InputError(f"the input is a {name}, not a page: `zhengwen batch` follows its links")
