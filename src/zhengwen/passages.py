"""An article as one record for each of its chunks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from zhengwen.article import Article, field_names

# Each record would repeat these for the whole page.
WHOLE_PAGE_FIELDS = ("html", "images", "posts", "entries")
_OWN_FIELDS = ("text", "markdown")


def chunk_records(
    article: Article, max_chars: int, fields: Iterable[str] | None = None
) -> Iterator[dict[str, Any]]:
    """The article's fields with the chunk's own text and Markdown, its number and its headings."""
    names = [name for name in field_names(fields) if name not in WHOLE_PAGE_FIELDS]
    shared = article.to_dict([name for name in names if name not in _OWN_FIELDS])
    for number, chunk in enumerate(article.chunks(max_chars)):
        record = {name: shared[name] if name in shared else getattr(chunk, name) for name in names}
        yield record | {"chunk": number, "headings": list(chunk.headings)}
