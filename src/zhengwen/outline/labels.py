"""Declared types and URL words, which tell one kind of page from another."""

from __future__ import annotations

import re

from zhengwen.page.model import Page

_SCHEMA_TYPE = re.compile(r'"@type"\s*:\s*\[?\s*"(\w{1,40})"')
_SCHEMA_SAMPLE = 20_000
_ORIGIN = re.compile(r"^\w+://[^/]*")
MOST_LABELS = 40


def labels_of(page: Page) -> list[str]:
    labels = [_ORIGIN.sub("", page.url or "")[:200]]
    labels += (page.head.content(name)[:40] for name in ("og:type", "generator"))
    for script in page.head.json_ld[:MOST_LABELS]:
        labels += _SCHEMA_TYPE.findall(script, 0, _SCHEMA_SAMPLE)
    return labels[:MOST_LABELS]
