"""What runs inside a worker process."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from zhengwen import pipeline
from zhengwen.article import with_comments
from zhengwen.explain.report import report
from zhengwen.fetching.files import SavedPage, unpack_page
from zhengwen.options import Options
from zhengwen.render.documents import to_json

if TYPE_CHECKING:
    from zhengwen.service.schema import Choices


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
        chunks = (with_comments(article) if choices.comments else article).chunks(choices.chunks)
        record["chunks"] = [asdict(chunk) for chunk in chunks]
    return to_json(record).encode()


def explain(submission: Submission) -> bytes:
    return report(submission.extraction(), submission.choices.lang).encode()
