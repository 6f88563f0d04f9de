"""Reads a page and what its caller says beside it, from a line of JSON or a mapping.

Crawl dumps hold any keys, some with the names of options (`"method": "GET"`, a list of `links`).
So a key is an option only where it can mean nothing else, a misspelt selector is an error, and
any other key comes through in `meta`.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping
from datetime import datetime
from difflib import get_close_matches
from typing import Any

from zhengwen.batch.errors import page_error
from zhengwen.batch.sources.model import Loaded
from zhengwen.errors import InputError, ZhengwenError
from zhengwen.options import METHODS, PINS

_OWN_KEYS = ("html", "url", "fetched_at", "id", "meta")
_SELECTORS = (*PINS, "remove_selectors")
_SWITCHES = ("images", "videos", "links")
_LIKE_A_SELECTOR = re.compile(r"s[ea]l+e[ck]?t|[\W_]sel$")
_MIN_LIKENESS = 0.75


def read_given(page: Mapping[Any, Any], moment: Callable[[object], datetime | None]) -> Loaded:
    """`moment` reads its "fetched_at". An error carries the page's id and meta."""
    fields = {_plain(key): value for key, value in page.items()}
    html, url, stated, id, meta = map(fields.get, _OWN_KEYS)
    try:
        if url is not None and not isinstance(url, str):
            raise InputError(f"the URL must be a string, not {type(url).__name__}")
        if not isinstance(html, (bytes, str)):
            raise InputError(f'the page ("html") must be bytes or str, not {type(html).__name__}')
        options, others = _sorted_out(page, html)
        if others and meta is not None:
            others |= meta if isinstance(meta, Mapping) else {"meta": meta}
        meta = others or meta
        fetched_at = None if stated is None else moment(stated)
    except ZhengwenError as error:
        raise page_error(error, url if isinstance(url, str) else None).carrying(id, meta) from None
    return Loaded(html, url or None, fetched_at, None, id, meta, tuple(options.items()))


def _sorted_out(page: Mapping[Any, Any], html: object) -> tuple[dict[str, Any], dict[Any, Any]]:
    """The page's options, and the keys that mean nothing here."""
    options, others = {}, {}
    for written, value in page.items():
        if (key := _plain(written)) in _OWN_KEYS or _is_missing(value):
            continue
        if key in _SELECTORS:
            if value:
                options[key] = _selectors(key, value)
        elif _is_option(key, value, html):
            options[key] = value
        else:
            _check_not_misspelt(key)
            others[written] = value
    if options.get("method") == "visual":
        raise InputError('the method "visual" needs a browser: choose it for all pages or none')
    return options, others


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
