"""What runs inside a worker process."""

from __future__ import annotations

from dataclasses import dataclass

from zhengwen import pipeline
from zhengwen.explain.report import report
from zhengwen.fetching.files import unpack_page
from zhengwen.options import Options
from zhengwen.pipeline import Extraction
from zhengwen.render.documents import document


@dataclass(frozen=True, slots=True)
class Submission:
    html: bytes | str | None  # None asks for a fetch
    url: str | None
    options: Options

    def page(self) -> tuple[bytes | str, str | None]:
        if not isinstance(self.html, bytes):
            return self.html or "", self.url
        saved = unpack_page(self.html)
        return saved.html, self.url or saved.url

    def extraction(self) -> Extraction:
        return pipeline.run(*self.page(), self.options)


def warm_up(options: Options) -> None:
    """Load the model before the first request."""
    pipeline.run("<h1>A title</h1><p>A sentence.</p>", None, options).article.to_dict()


def extract(submission: Submission) -> bytes:
    return document(submission.extraction().article, "json").encode()


def explain(submission: Submission) -> bytes:
    return report(*submission.page(), submission.options).encode()
