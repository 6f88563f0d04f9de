"""What runs inside a worker process."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from zhengwen import pipeline
from zhengwen.article import Article, with_comments
from zhengwen.explain.report import report
from zhengwen.fetching.files import SavedPage, unpack_page
from zhengwen.options import Options
from zhengwen.parts import Chunk
from zhengwen.render.documents import to_json

if TYPE_CHECKING:
    from zhengwen.service.schema import Choices

FACTS = ("url", "title", "kind", "access", "next_url")
BODY_FACTS = (*FACTS, "authors", "published", "site_name", "language", "confidence")
# For a language model: a page's facts, and its body or entries in one part or more.
Reading = tuple[dict[str, Any], list[str]]


@dataclass(frozen=True, slots=True)
class Submission:
    html: bytes | str | None  # None asks for a fetch
    choices: Choices
    options: Options  # the caller's, with the operator's files
    charset: str | None = None  # that the site's header declared
    was_fetched: bool = False

    def page(self) -> SavedPage:
        html = self.html or b""
        saved = SavedPage(html) if isinstance(html, str) else unpack_page(html)
        return SavedPage(saved.html, self.choices.url or saved.url, self.charset or saved.charset)

    def extraction(self) -> pipeline.Extraction:
        page = self.page()
        return pipeline.run(page.html, page.url, self.options, page.charset)


def warm_up(options: Options) -> None:
    """Load the model before the first request."""
    pipeline.run("<h1>A title</h1><p>A sentence.</p>", None, options).article.to_dict()


def extract(submission: Submission) -> bytes:
    article, choices = submission.extraction().article, submission.choices
    if choices.format != "json":
        return article.document(
            choices.format, front_matter=choices.front_matter, comments=choices.comments
        ).encode()
    record = article.to_dict(choices.fields)
    if choices.chunks:
        record["chunks"] = [asdict(chunk) for chunk in _chunks(article, choices)]
    return to_json(record).encode()


def explain(submission: Submission) -> bytes:
    return report(submission.extraction(), submission.choices.lang).encode()


def read_body(submission: Submission) -> Reading:
    article, choices = submission.extraction().article, submission.choices
    parts = _packed((chunk.markdown for chunk in _chunks(article, choices)), "\n\n", choices)
    return _known(article.to_dict(BODY_FACTS)), parts or [_lack(article, "article")]


def read_entries(submission: Submission) -> Reading:
    article = submission.extraction().article
    entries = article.to_dict("entries")["entries"]
    parts = _packed((to_json(_known(entry), None) for entry in entries), "", submission.choices)
    return _known(article.to_dict(FACTS)), parts or [_lack(article, "list of entries")]


def _chunks(article: Article, choices: Choices) -> tuple[Chunk, ...]:
    assert choices.chunks
    return (with_comments(article) if choices.comments else article).chunks(choices.chunks)


def _packed(pieces: Iterable[str], separator: str, choices: Choices) -> list[str]:
    assert choices.chunks
    parts: list[list[str]] = []
    room = -1
    for piece in pieces:
        if len(piece) > room:
            parts.append([])
            room = choices.chunks
        parts[-1].append(piece)
        room -= len(piece) + len(separator)
    return [separator.join(part) for part in parts]


def _known(record: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if value not in (None, [])}


def _lack(article: Article, wanted: str) -> str:
    cause = "" if article.access == "open" else f": its access is {article.access!r}"
    return f"(The page shows no {wanted}{cause}.)"
