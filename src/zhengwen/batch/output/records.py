"""The records that a job writes. Their fields are a public format: see docs/batch.md."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from zhengwen.article import FIELDS, Article
from zhengwen.batch.accelerators import json_line
from zhengwen.batch.errors import PageError
from zhengwen.batch.job import RecordOptions
from zhengwen.batch.output.mirror import PAGE_SUFFIX
from zhengwen.batch.sources.model import Item, Loaded
from zhengwen.content.fingerprint import particulars
from zhengwen.page.urls import masked, without_login
from zhengwen.passages import WHOLE_PAGE_FIELDS, chunk_records

SCHEMA_VERSION = 1
# Every result has these, whatever fields were chosen.
HEAD_FIELDS = (
    *("schema_version", "url", "origin", "requested_url", "fetched_at"),
    *("revision", "duplicate_of", "id", "meta"),
)
CHUNK_FIELDS = ("chunk", "headings")

INDEX_FIELDS = ("title", "access", "fingerprint")
_NOT_A_DUPLICATE = b'"duplicate_of":null'
_MAX_STEM_CHARACTERS = 48  # at four bytes each, the name still fits in 255
_WORDS = re.compile(r"[^\W_]+")
_MAX_COUNTER_LINE = 50
_DIGIT = re.compile(r"\d")  # far quicker to rule out than a counter
_FIGURE = r"\d[\d,.]{0,12}[km万萬]?"
_VIEWS = (
    r"\b(?:views?|viewed|reads?|hits|visits|aufrufe|gelesen|vues?|lu|visitas|leído|lecturas"
    r"|visualiza\w+|просмотр\w*|прочитан\w*)\b|阅读|閱讀|浏览|瀏覽|点击|點擊|访问量|人气|閲覧|조회"
)
_COUNTER = re.compile(
    rf"(?:{_VIEWS})[\s:：(（次数數量人수]{{0,5}}{_FIGURE}"
    rf"|{_FIGURE}\s?(?:times |mal |[次人])?(?:{_VIEWS})",
    re.IGNORECASE,
)


def columns(options: RecordOptions) -> list[str]:
    """The fields of every result of a folder, in order."""
    chosen = [name for name in FIELDS if options.fields is None or name in options.fields]
    if options.chunks:
        chosen = [*(name for name in chosen if name not in WHOLE_PAGE_FIELDS), *CHUNK_FIELDS]
    return list(dict.fromkeys([*HEAD_FIELDS, *chosen]))


def result_head(item: Item, url: str | None, page: Loaded, revision: int) -> dict[str, Any]:
    return _head(item, url) | {
        "fetched_at": page.fetched_at.isoformat() if page.fetched_at else None,
        "revision": revision,
        "duplicate_of": None,  # before the caller's values, which may have such a key too
        "id": page.id,
        "meta": page.meta,
    }


def results(
    head: dict[str, Any], article: Article, options: RecordOptions
) -> Iterator[dict[str, Any]]:
    """One record for the page, or one for each of its chunks."""
    wanted = [name for name in columns(options) if name not in head]
    if not options.chunks:
        yield head | article.to_dict(fields=wanted)
        return
    fields = [name for name in wanted if name not in CHUNK_FIELDS]
    # A page without a body still has its record.
    passages = list(chunk_records(article, options.chunks, fields))
    for passage in passages or [article.to_dict(fields) | {"chunk": None, "headings": []}]:
        yield head | passage


def as_duplicate(record: bytes, first_copy: str) -> bytes:
    return record.replace(_NOT_A_DUPLICATE, json_line({"duplicate_of": first_copy})[1:-2], 1)


def no_result(item: Item, error: PageError) -> dict[str, Any]:
    """The record of a page that failed or was skipped."""
    told = {"id": error.id, "meta": error.meta, "cause": error.cause, "message": masked(str(error))}
    return _head(item, error.url or item.url) | told


def markdown_name(item: Item, task: int, index: int) -> str:
    """Letters, digits and hyphens only. It rests on the input alone, so a rerun gives the same."""
    source = unquote(item.url.partition("?")[0]) if item.url else item.file or ""
    last = re.split(r"[/\\]", source.rstrip("/"))[-1][:1000]
    stem = "-".join(_WORDS.findall(PAGE_SUFFIX.sub("", last, 1)))[:_MAX_STEM_CHARACTERS]
    digest = hashlib.sha256(json.dumps([task, index, item.url]).encode()).hexdigest()
    return f"{stem.rstrip('-') or 'page'}-{digest[:16]}.md"


def text_note(record: dict[str, Any], fingerprint: str, text: str) -> list[str]:
    """What finding reprints needs of a result: which page it is, its address, and two sketches."""
    file, offset = record["origin"]["file"], record["origin"]["offset"]
    place = f"{file}#{offset}" if offset else file
    names = (record["requested_url"] or place, record["url"] or place)
    return [*map(without_login, names), fingerprint, particulars(text)]


def without_counters(text: str) -> str:
    """Without a view counter among the text's first or last lines."""
    lines = [line for line in text.splitlines() if line.strip()]
    for index in {*range(len(lines))[:2], *range(len(lines))[-2:]}:
        line = lines[index]
        if _DIGIT.search(line) and (rest := _COUNTER.sub("", line)) != line:
            # Its own line goes whole, since extraction may keep that one day and drop it the next.
            lines[index] = "" if len(rest) < _MAX_COUNTER_LINE else rest
    return "\n".join(lines)


def digest(*texts: str | None) -> str:
    """Changes with any character but a space."""
    bare = ["".join((text or "").split()) for text in texts]
    return hashlib.sha256(json.dumps(bare).encode()).hexdigest()[:16]


def _head(item: Item, url: str | None) -> dict[str, Any]:
    return {
        "schema_version": SCHEMA_VERSION,
        "url": url and without_login(url),
        "origin": {"file": item.file, "offset": item.offset},
        "requested_url": item.url if item.load is None else None,
    }
