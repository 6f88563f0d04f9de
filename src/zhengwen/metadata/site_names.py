"""The site's name, which must not pass for a title or an author."""

from __future__ import annotations

import re

from zhengwen.metadata.declared import Declared
from zhengwen.metadata.strings import letters

_META_NAMES = ("og:site_name", "sitename", "site_name", "og:sitename")
_APP_NAMES = ("application-name", "apple-mobile-web-app-title")
_HOST = re.compile(r"(?:https?:)?//([^/?#:]{1,200})", re.IGNORECASE)
MAX_NAME_LENGTH = 80
MIN_TITLE_LENGTH = 9


class SiteNames:
    def __init__(self, declared: Declared) -> None:
        self._title = declared.title
        stated = [(declared.first(*_META_NAMES), "meta")]
        for _, item in declared.json_ld.items:
            if item.get("@type") in ("WebSite", "Website", ["WebSite"]):
                stated.append((declared.json_ld.text(item), "json-ld"))
                break
        stated.append((declared.json_ld.value("publisher"), "json-ld"))
        stated.append((declared.first(*_APP_NAMES), "meta"))
        # Each with its origin, the most trusted first.
        self.names = [(name, at) for name, at in stated if name and len(name) <= MAX_NAME_LENGTH]
        self._declared_keys = {letters(name).removeprefix("the") for name, _ in self.names}
        self._keys = set(self._declared_keys)
        if host := _HOST.match(declared.url):
            name = host[1].lower().replace("-", "")
            labels = name.removeprefix("www.").split(".")
            self._keys.update([label.removeprefix("the") for label in labels[:-1]])
            self._keys.update(("".join(labels), name.replace(".", "")))
        self._keys.discard("")

    def add(self, name: str, origin: str) -> None:
        self.names.append((name, origin))
        self._keys.add(letters(name).removeprefix("the"))

    def forget(self, title: str) -> None:
        """Some templates put the page's title where the site's name belongs."""
        if len(title) >= MIN_TITLE_LENGTH:
            self.names = [(name, origin) for name, origin in self.names if title not in name]

    def is_named(self, key: str) -> bool:
        """Whether `key`, as `letters` gives it, is the site's name or host."""
        return key.removeprefix("the") in self._keys

    def is_affix(self, name: str) -> bool:
        """Whether a Chinese name is part of the suffix of <title>."""
        return not name.isascii() and (f"_{name}" in self._title or f"-{name}" in self._title)

    def is_declared(self, key: str) -> bool:
        return key.removeprefix("the") in self._declared_keys

    def is_mentioned(self, key: str) -> bool:
        return any(len(name) > 3 and (name in key or key in name) for name in self._keys)
