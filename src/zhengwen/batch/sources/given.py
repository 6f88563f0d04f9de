"""What a caller may say beside a page's HTML, in a line of JSON or a mapping.

Crawl dumps hold any keys, some with the names of options (`"method": "GET"`, a list of `links`).
So a key is an option only where it can mean nothing else, a misspelt selector is an error, and
any other key comes through in `meta`.
"""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, NamedTuple

from zhengwen.errors import InputError
from zhengwen.options import METHODS, PINS, Options

_OWN_KEYS = ("html", "url", "fetched_at", "id", "meta")
_SELECTORS = (*PINS, "remove_selectors")
_SWITCHES = ("images", "videos", "links")
_LIKE_A_SELECTOR = re.compile(r"s[ea]l+e[ck]?t|[\W_]sel$")
_MIN_LIKENESS = 0.75


class Given(NamedTuple):
    id: Any = None
    meta: Any = None
    options: tuple[tuple[str, Any], ...] = ()

    def over(self, options: Options) -> Options:
        """The page's own options win, but what it removes is removed as well as the rest."""
        if not (own := dict(self.options)):
            return options
        own["remove_selectors"] = options.remove_selectors + own.get("remove_selectors", ())
        return replace(options, **own)


def plain_keys(page: Mapping[Any, Any]) -> dict[str, Any]:
    return {_plain(key): value for key, value in page.items()}


def read_given(page: Mapping[Any, Any]) -> Given:
    fields = plain_keys(page)
    options, others = {}, {}
    for written, value in page.items():
        if (key := _plain(written)) in _OWN_KEYS or _is_missing(value):
            continue
        if key in _SELECTORS:
            if value:
                options[key] = _selectors(key, value)
        elif _is_option(key, value, fields.get("html")):
            options[key] = value
        else:
            _check_not_misspelt(key)
            others[written] = value
    if options.get("method") == "visual":
        raise InputError('the method "visual" needs a browser: choose it for all pages or none')
    meta = fields.get("meta")
    if others and meta is not None:
        others |= meta if isinstance(meta, Mapping) else {"meta": meta}
    return Given(fields.get("id"), others or meta, tuple(options.items()))


def _plain(key: object) -> str:
    return str(key).strip().lower()


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))  # as pandas has it


def _is_option(key: str, value: object, html: object) -> bool:
    if key == "method":
        return isinstance(value, str) and value in METHODS
    if key == "encoding":
        return not isinstance(html, str)
    return key in _SWITCHES and isinstance(value, bool)


def _selectors(key: str, value: Any) -> str | tuple[str, ...]:
    several = key == "remove_selectors"
    values = tuple(value) if several and isinstance(value, (list, tuple)) else (value,)
    if not all(isinstance(each, str) for each in values):
        raise InputError(f'"{key}" must be a CSS selector, not {type(value).__name__}')
    return values if several else str(value)


def _check_not_misspelt(key: str) -> None:
    if _LIKE_A_SELECTOR.search(key := key[:80]) and (
        meant := get_close_matches(key, _SELECTORS, 1, _MIN_LIKENESS)
    ):
        raise InputError(f'unknown key "{key}": did you mean "{meant[0]}"?')
