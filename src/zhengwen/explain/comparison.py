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
    score: float  # methods do not score media, which have 1 if kept and else 0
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
    assessment = chosen.selection.scoring.assessment
    for method in METHODS:
        if method not in (name, "visual"):
            other = replace(options, method=method, body_selector=None)
            scoring = pipeline.score(page, other)
            assessment = scoring.assessment or assessment  # the model need not run again
            extraction = pipeline.finish(page, replace(scoring, assessment=assessment), other)
            outcomes.append(_outcome(method, extraction))
    return outcomes


def _outcome(method: str, extraction: Extraction) -> Outcome:
    selection = extraction.selection
    media = extraction.body.media_verdicts
    verdicts = []
    for index, block in enumerate(selection.page.blocks):
        score = float(selection.scoring.scores[index])
        kept, reason = media.get(index, (selection.kept[index], selection.reasons[index]))
        role = str(selection.roles[index])
        if method == "visual" and not (score or kept):
            reason = "not seen"
        if block.kind == MEDIA:
            role, score = "media", float(kept)
        elif kept and not selection.kept[index]:
            role = str(Role.CAPTION)
        verdicts.append(Verdict(score, kept, role, reason))
    return Outcome(method, extraction, verdicts)
