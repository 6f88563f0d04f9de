"""Which addresses a crawl follows."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from zhengwen.page.addresses import page_key
from zhengwen.page.urls import is_web

DEFAULT_CRAWL_PAGES = 10_000
# Links resolve against web addresses only, so a saved site that names none borrows this one.
NO_ADDRESS = "http://saved-site.invalid/"
_MAX_URL = 2000
_FILE = re.compile(
    r"\.(?:png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|webm|mov|ogg|wav|woff2?|[ot]tf|pdf|epub"
    r"|docx?|xlsx?|pptx?|zip|t?gz|bz2|xz|rar|7z|exe|dmg|iso|apk|whl|rst\.txt)\?#"
    r"|/(?:index|feed|atom|rss)\.xml\?#",
    re.IGNORECASE,
)
# Three times in a row, but for figures: /2011/11/11/11 is a date and a number.
_REPEATING = re.compile(r"((?:/(?!\d+/)[^/?]+){1,5}?)\1\1[/?]")
_key = lru_cache(1 << 14)(page_key)


@dataclass(frozen=True, slots=True)
class Scope:
    """`start` is the user's address, or a saved site's page. A run finds `first` and `root`."""

    start: str
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    scripted: bool = False
    first: str = ""  # the start's address after redirects
    root: str = ""  # the address of its folder
    has_pauses: bool = True

    @property
    def saved_in(self) -> str | None:
        return None if is_web(self.start) else os.path.dirname(self.start)

    @property
    def home(self) -> str:
        return self.start if is_web(self.start) else ""

    def shown(self, text: bytes) -> bytes:
        """With a saved site's files in place of its borrowed address."""
        if self.root != NO_ADDRESS:
            return text
        return text.replace(NO_ADDRESS.encode(), f"{Path(self.start).parent.as_uri()}/".encode())

    def split(self, url: str) -> tuple[str, str]:
        """A page's address, and the place in that page."""
        address, _, fragment = url.partition("#")
        return (url, "") if self.scripted and fragment[:1] in ("/", "!") else (address, fragment)


def url_key(url: str, scripted: bool) -> str:
    """A page's name in the ledger."""
    return json.dumps(_key(url, scripted=scripted))


@lru_cache(1 << 14)  # menus repeat their links on every page
def followed_key(scope: Scope, url: str) -> str | None:
    """The `url_key` of an address, or None if the crawl leaves it alone."""
    if not is_web(url) or len(url) > _MAX_URL:
        return None
    key = _key(url, scripted=scope.scripted)
    if key != _key(scope.first, scripted=scope.scripted):
        folder = _key(scope.root, scripted=False).partition("?")[0]
        is_inside = key.startswith((f"{folder}/", f"{folder}?"))
        if scope.include:
            is_inside = any(_matches(scope.include, url, key, folder))
        is_unwanted = _FILE.search(key) or _REPEATING.search(key)
        if not is_inside or is_unwanted or any(_matches(scope.exclude, url, key, folder)):
            return None
    return json.dumps(key)


def _matches(patterns: tuple[str, ...], url: str, key: str, folder: str) -> Iterator[bool]:
    """Only `*` is special. A pattern that is no whole URL is for the start's host."""
    host = re.split("[/?]", key)[0]
    path = unquote(re.sub(r"^[^/]*//[^/?#]*/?", "/", url))
    for pattern in patterns:
        glob = re.sub(r"[?[]", r"[\g<0>]", unquote(pattern))
        if is_web(glob):
            site, _, rest = glob.partition("//")[2].removeprefix("www.").partition("/")
            yield fnmatchcase(host, site.lower()) and fnmatchcase(path, f"/{rest}*")
        else:
            is_own = host == folder.partition("/")[0]
            yield is_own and fnmatchcase(path, f"{glob}*" if glob[:1] == "/" else f"*{glob}*")
