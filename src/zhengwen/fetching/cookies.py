"""The cookies that servers set during one fetch, sent back byte for byte."""

from __future__ import annotations

from http.cookiejar import CookieJar
from typing import Any
from urllib.request import Request

import httpx

# The jar wants text, and would strip the bytes that Latin-1 reads as spaces: 张 ends in one.
_BYTES_AS_TEXT = ("ascii", "surrogateescape")


class ServerCookies:
    def __init__(self) -> None:
        self._jar = CookieJar()

    def store(self, response: httpx.Response) -> bool:
        """Return whether the same address now gets other cookies than before."""
        before = self.header_for(response.url)
        as_urllib: Any = _SetCookies(response.headers)
        self._jar.extract_cookies(as_urllib, _request(response.url))
        return self.header_for(response.url) != before

    def header_for(self, url: httpx.URL) -> bytes:
        request = _request(url)
        self._jar.add_cookie_header(request)
        return request.get_header("Cookie", "").encode(*_BYTES_AS_TEXT)


class _SetCookies:
    """As much of urllib's response as the jar reads."""

    def __init__(self, headers: httpx.Headers) -> None:
        self._headers = headers.raw

    def info(self) -> _SetCookies:
        return self

    def get_all(self, name: str, _default: object) -> list[str]:
        wanted = name.lower().encode()
        return [value.decode(*_BYTES_AS_TEXT) for n, value in self._headers if n.lower() == wanted]


def _request(url: httpx.URL) -> Request:
    return Request(f"{url.scheme}://{url.netloc.decode()}{url.raw_path.decode()}")
