"""Reads an address that is to be fetched, and shows it in a message."""

from __future__ import annotations

from functools import lru_cache

import httpx

from zhengwen.errors import FetchError
from zhengwen.page.text import printable
from zhengwen.page.urls import WEB_SCHEMES, masked

_MAX_SHOWN = 300


@lru_cache(16)  # a fetch reads its address several times
def web_url(url: str) -> httpx.URL:
    try:
        parsed = httpx.URL(url.strip())
        if is_web_url(parsed):
            return parsed
    except (httpx.InvalidURL, UnicodeError, AttributeError):
        pass
    raise FetchError(f"{shown(repr(url))} is not a valid http(s) URL")


def is_web_url(url: httpx.URL) -> bool:
    return url.scheme in WEB_SCHEMES and bool(url.host) and 0 <= (url.port or 0) < 2**16


def shown(text: object) -> str:
    line = printable(" ".join(masked(str(text)).split()))
    return line if len(line) <= _MAX_SHOWN else f"{line[:_MAX_SHOWN]}..."
