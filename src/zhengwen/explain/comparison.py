"""Runs the methods on one page, and says what each did with every block."""

from __future__ import annotations

from dataclasses import dataclass, replace

from zhengwen import pipeline
from zhengwen.options import METHODS, Options
from zhengwen.page.model import MEDIA
from zhengwen.pipeline import Extraction
from zhengwen.selection.model import Role


@dataclass(frozen=True, slots=True)
class Verdict:
    score: float
    kept: bool
    role: str
    reason: str


@dataclass(frozen=True, slots=True)
class Outcome:
    method: str
    extraction: Extraction
    verdicts: list[Verdict]  # one for each block


def compare(html: bytes | str, url: str | None, options: Options) -> list[Outcome]:
    """The chosen method first. `visual` needs a browser, so it runs only when it is chosen."""
    chosen = pipeline.run(html, url, options)
    page = chosen.selection.page
    name = options.method if options.body_selector is None else "selector"
    outcomes = [_outcome(name, chosen)]
    for method in METHODS:
        if method not in (name, "visual"):
            other = replace(options, method=method, body_selector=None)
            outcomes.append(
                _outcome(method, pipeline.finish(page, pipeline.score(page, other), other))
            )
    return outcomes


def _outcome(method: str, extraction: Extraction) -> Outcome:
    selection = extraction.selection
    media = extraction.body.media_verdicts
    verdicts = []
    for index, block in enumerate(selection.page.blocks):
        score = float(selection.scoring.scores[index])
        kept, reason = media.get(index, (selection.kept[index], selection.reasons[index]))
        role = str(selection.roles[index])
        if block.kind == MEDIA:
            role = "media"
        elif kept and not selection.kept[index]:
            role = str(Role.CAPTION)
        if method == "visual" and not (score or kept):
            reason = "not seen"
        verdicts.append(Verdict(score, kept, role, reason))
    return Outcome(method, extraction, verdicts)
