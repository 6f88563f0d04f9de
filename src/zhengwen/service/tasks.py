"""What runs inside a worker process."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass

from zhengwen import pipeline
from zhengwen.article import field_names, with_comments
from zhengwen.errors import OptionError
from zhengwen.explain.paths import outline
from zhengwen.explain.report import report
from zhengwen.fetching.files import unpack_page
from zhengwen.options import Options
from zhengwen.page.parsing import as_text
from zhengwen.pipeline import Extraction
from zhengwen.render.documents import check_format, to_json
from zhengwen.rules import rule_as_toml

STAND_IN_HOST = "example.com"


@dataclass(frozen=True, slots=True)
class Output:
    """The form in which the caller wants the answer."""

    format: str = "json"
    front_matter: bool = False
    comments: bool = False
    fields: tuple[str, ...] | None = None
    chunks: int | None = None
    lang: str = "en"

    def __post_init__(self) -> None:
        check_format(self.format, self.front_matter)
        field_names(self.fields)
        if self.format != "json" and (self.fields is not None or self.chunks):
            raise OptionError(f"fields and chunks go with the format json, not {self.format}")


@dataclass(frozen=True, slots=True)
class Submission:
    html: bytes | str | None  # None asks for a fetch
    url: str | None
    options: Options
    output: Output = Output()
    was_fetched: bool = False
    charset: str | None = None  # that the site's header declared

    def extraction(self) -> Extraction:
        if not isinstance(self.html, bytes):
            return pipeline.run(self.html or "", self.url, self.options)
        saved = unpack_page(self.html)
        return pipeline.run(
            saved.html, self.url or saved.url, self.options, self.charset or saved.charset
        )


def warm_up(options: Options) -> None:
    """Load the model before the first request."""
    pipeline.run("<h1>A title</h1><p>A sentence.</p>", None, options).article.to_dict()


def extract(submission: Submission) -> bytes:
    article, output = submission.extraction().article, submission.output
    if output.format != "json":
        return article.document(
            output.format, front_matter=output.front_matter, comments=output.comments
        ).encode()
    record = article.to_dict(output.fields)
    if output.chunks:
        chunks = (with_comments(article) if output.comments else article).chunks(output.chunks)
        record["chunks"] = [asdict(chunk) for chunk in chunks]
    return to_json(record).encode()


def explain(submission: Submission) -> bytes:
    return report(submission.extraction(), submission.output.lang).encode()


def view(submission: Submission) -> bytes:
    """All that the browser page shows, from one extraction."""
    extraction, output = submission.extraction(), submission.output
    article, content = extraction.article, extraction.content
    markdown = article.document(front_matter=output.front_matter, comments=output.comments)
    rule = _rule(article.url or content.shown.page.base_url, content.options)
    answer = {
        "documents": {"markdown": markdown, "json": article.document("json")},
        "report": report(extraction, output.lang),
        "boxes": outline(content.shown.page),
        "unmatched": list(extraction.unmatched),
        "rule": rule or _rule(STAND_IN_HOST, content.options),
        "has_host": bool(rule),
    }
    if submission.was_fetched:
        assert isinstance(submission.html, bytes)
        answer["fetched"] = {
            "html": as_text(submission.html, submission.options.encoding, submission.charset),
            "url": article.url,
            "fetched_at": submission.options.fetched_at,
        }
    return json.dumps(answer, default=str).encode()


def _rule(url: str | None, options: Options) -> str:
    try:
        return rule_as_toml(url or "", options)
    except OptionError:  # the address names no host
        return ""
