"""Reads a page's JSON-LD, and finds the item that describes the page's own article."""

from __future__ import annotations

import json
import re
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from zhengwen.metadata.strings import letters, plain

Item = dict[str, Any]

MAX_ITEMS = 200
MAX_VALUES = 100
# Other properties hold comments, related stories and breadcrumbs, which are not the article.
_HOLDERS = ("@graph", "mainEntity", "mainEntityOfPage")
_REFERENCE = frozenset(("@id", "@type"))
# A list or a Role wraps the people that it stands for.
_WRAPPERS = ("@list", "@set", "author", "creator", "editor", "contributor")
_ARTICLE_ENDINGS = ("article", "posting", "report", "recipe", "review", "howto", "question")
ARTICLE, PAGE, OTHER = "article", "page", "other"

_DECODER = json.JSONDecoder(strict=False)
_STRING = r'"((?:[^"\\]|\\.)*+)"'
_SALVAGED = r'"(@type|headline|datePublished|dateModified|articleBody)"\s*:\s*' + _STRING
_SALVAGED_AUTHOR = r'"author"\s*:[\s\[]*+(?:\{[^{}]{0,300}?"name"\s*:\s*)?' + _STRING
_STRING_OR_SLIP = r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*+[}\]])|//[^\n]*'


class JsonLd:
    """`items` are the things that the page describes, articles first.

    The page's `addresses` and `title` tell its own article from those that it only points to.
    """

    def __init__(self, scripts: Iterable[str], addresses: list[str], title: str) -> None:
        found: list[tuple[str, Item]] = []
        self._by_id: dict[str, Item] = {}
        waiting = deque(_parse(script) for script in scripts)
        while waiting and len(found) < MAX_ITEMS:
            item = waiting.popleft()
            if isinstance(item, list):
                waiting.extend(item)
            elif isinstance(item, dict):
                kind = _kind(item)
                if kind != ARTICLE or not _is_elsewhere(item, addresses, title):
                    found.append((kind, item))
                if isinstance(identity := item.get("@id"), str) and item.keys() - _REFERENCE:
                    self._by_id.setdefault(identity, item)
                waiting.extend([item[holder] for holder in _HOLDERS if holder in item])
        self.items = [pair for kind in (ARTICLE, PAGE, OTHER) for pair in found if pair[0] == kind]

    def first(self, name: str) -> Any:
        """A property of the article or, failing that, of the page."""
        for kind, item in self.items:
            if kind != OTHER and (value := item.get(name)):
                return value
        return None

    def things(self, value: Any, name: str = "name") -> list[tuple[str, str]]:
        """The `name` and type of each thing in a value: a string, an item, a reference, a list."""
        things = []
        waiting = deque(value[:MAX_VALUES] if isinstance(value, list) else (value,))
        for _ in range(MAX_ITEMS):  # references may run in a circle
            if not waiting:
                break
            entry, kind = waiting.popleft(), ""
            if isinstance(entry, dict):
                if name not in entry and isinstance(identity := entry.get("@id"), str):
                    entry = self._by_id.get(identity, entry)
                kind = type_of(entry)
                if name not in entry or kind.endswith("role"):
                    inner = next(filter(None, map(entry.get, _WRAPPERS)), None)
                    if inner and _kind(entry) == OTHER:
                        waiting.extendleft(reversed(inner) if isinstance(inner, list) else [inner])
                        continue
                entry = entry.get(name) or entry.get("@value") or _full_name(entry, name)
            for text in entry[:MAX_VALUES] if isinstance(entry, list) else (entry,):
                if isinstance(text, str) and (text := plain(text)):
                    things.append((text, kind))
        return things

    def value(self, name: str, inner: str = "name") -> str | None:
        """A property of the article, as text."""
        return self.text(self.first(name), inner) if self.items else None

    def text(self, value: Any, name: str = "name") -> str | None:
        if isinstance(value, str):
            return plain(value) or None
        things = self.things(value, name) if value else None
        return things[0][0] if things else None


def type_of(item: Item) -> str:
    named = item.get("@type")
    if isinstance(named, list):
        named = named[0] if named else None
    return named.lower().rpartition("/")[2] if isinstance(named, str) else ""


def _kind(item: Item) -> str:
    named = type_of(item)
    if named.endswith(_ARTICLE_ENDINGS):
        return ARTICLE
    if named.endswith("page"):
        return PAGE
    return ARTICLE if "headline" in item and named != "comment" else OTHER


def _is_elsewhere(item: Item, addresses: list[str], title: str) -> bool:
    """Whether both its address and its headline are another page's. Sites get either one wrong."""
    address = item.get("url") or item.get("mainEntityOfPage") or item.get("@id")
    address = address.get("@id") if isinstance(address, dict) else address
    if not addresses or not isinstance(address, str):
        return False
    step = _last_step(address)
    if any(step.startswith(own) or own.startswith(step) for own in map(_last_step, addresses)):
        return False
    headline = letters(plain(str(item.get("headline") or item.get("name") or "")))
    return not headline or headline not in letters(title)


def _last_step(address: str) -> str:
    """The end of the path and the query, which mirrors and mobile sites leave as they are."""
    path, _, query = unquote(address).lower().partition("#")[0].partition("?")
    return f"{path.rstrip('/').removesuffix('/amp').rpartition('/')[2]}?{query}"


def _full_name(item: Item, name: str) -> str | None:
    parts = (item.get("givenName"), item.get("familyName"))
    return " ".join(part for part in parts if isinstance(part, str)) if name == "name" else None


def _parse(script: str) -> Any:
    """Sites write JSON with templates, so stray commas, comments and quotes are common."""
    with suppress(ValueError, RecursionError):
        return _DECODER.decode(script)
    with suppress(ValueError, RecursionError):
        mended = re.sub(_STRING_OR_SLIP, r"\1", script, flags=re.DOTALL)
        start = min((at for at in map(mended.find, "{[") if at >= 0), default=0)
        return _DECODER.raw_decode(mended, start)[0]
    item: Item = {}
    for name, value in re.findall(_SALVAGED, script):
        item.setdefault(name, _unquote(value))
    if author := re.search(_SALVAGED_AUTHOR, script):
        item["author"] = _unquote(author[1])
    return item


def _unquote(value: str) -> str:
    try:
        return str(json.loads(f'"{value}"', strict=False))
    except ValueError:
        return value
