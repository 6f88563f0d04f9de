"""The records that a job writes. Their fields are a public format: see docs/batch.md."""

from __future__ import annotations

import hashlib
import json
import re
from datetime import datetime
from typing import Any
from urllib.parse import unquote

from zhengwen.article import Article
from zhengwen.batch.errors import PageError
from zhengwen.batch.sources.model import Item
from zhengwen.render.documents import document

SCHEMA_VERSION = 1
_MAX_STEM_CHARACTERS = 48  # at four bytes each, the name still fits in 255
_WORDS = re.compile(r"[^\W_]+")
_PAGE_SUFFIX = re.compile(r"(?:\.(?:[sxm]?html?|mht|php|aspx?|jsp))?(?:\.gz)?$", re.IGNORECASE)


def result(item: Item, article: Article, fetched_at: datetime | None) -> dict[str, Any]:
    return _result_head(item, article, fetched_at) | article.to_dict()


def markdown_result(
    item: Item, article: Article, fetched_at: datetime | None, name: str
) -> dict[str, Any]:
    content = {"title": article.title, "path": name, "document": document(article, "markdown")}
    return _result_head(item, article, fetched_at) | content


def failure(item: Item, error: PageError) -> dict[str, Any]:
    return _head(item, error.url or item.url) | {"cause": error.cause, "message": str(error)}


def skip(item: Item, reason: str) -> dict[str, Any]:
    return _head(item, item.url) | {"message": reason}


def markdown_name(item: Item, task: int, index: int) -> str:
    """Letters, digits and hyphens only. It rests on the input alone, so a rerun gives the same."""
    source = unquote(item.url.partition("?")[0]) if item.url else item.file or ""
    last = re.split(r"[/\\]", source.rstrip("/"))[-1][:1000]
    stem = "-".join(_WORDS.findall(_PAGE_SUFFIX.sub("", last, 1)))[:_MAX_STEM_CHARACTERS]
    digest = hashlib.sha256(json.dumps([task, index, item.url]).encode()).hexdigest()
    return f"{stem.rstrip('-') or 'page'}-{digest[:16]}.md"


def _head(item: Item, url: str | None) -> dict[str, Any]:
    origin = {"file": item.file, "offset": item.offset}
    return {"schema_version": SCHEMA_VERSION, "url": url, "origin": origin}


def _result_head(item: Item, article: Article, fetched_at: datetime | None) -> dict[str, Any]:
    return _head(item, article.url) | {
        "requested_url": item.url if item.load is None else None,
        "fetched_at": fetched_at.isoformat() if fetched_at else None,
    }
