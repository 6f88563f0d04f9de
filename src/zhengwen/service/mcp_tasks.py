"""A page's body or entries in parts that a language model can take. Runs in a worker."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from zhengwen.article import Article, with_comments
from zhengwen.render.documents import to_json
from zhengwen.service.tasks import Submission

FACTS = ("url", "title", "kind", "access", "next_url")
BODY_FACTS = (*FACTS, "authors", "published", "site_name", "language", "confidence")


@dataclass(frozen=True, slots=True)
class Reading:
    facts: dict[str, Any]
    parts: list[str]  # one at least


def read_body(submission: Submission) -> Reading:
    article, choices = submission.extraction().article, submission.choices
    assert choices.chunks
    chunks = (with_comments(article) if choices.comments else article).chunks(choices.chunks)
    parts = _packed((chunk.markdown for chunk in chunks), "\n\n", choices.chunks)
    return Reading(_known(article.to_dict(BODY_FACTS)), parts or [_lack(article, "article")])


def read_entries(submission: Submission) -> Reading:
    article, choices = submission.extraction().article, submission.choices
    assert choices.chunks
    entries = article.to_dict("entries")["entries"]
    parts = _packed((to_json(_known(entry), None) for entry in entries), "", choices.chunks)
    return Reading(_known(article.to_dict(FACTS)), parts or [_lack(article, "list of entries")])


def _packed(pieces: Iterable[str], separator: str, limit: int) -> list[str]:
    parts: list[list[str]] = []
    room = -1
    for piece in pieces:
        if len(piece) > room:
            parts.append([])
            room = limit
        parts[-1].append(piece)
        room -= len(piece) + len(separator)
    return [separator.join(part) for part in parts]


def _known(record: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if value not in (None, [])}


def _lack(article: Article, wanted: str) -> str:
    cause = "" if article.access == "open" else f": its access is {article.access!r}"
    return f"(The page shows no {wanted}{cause}.)"
