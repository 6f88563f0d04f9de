"""Runs the methods on one page, and says what each did with every block."""

from __future__ import annotations

from dataclasses import dataclass, replace

from zhengwen import pipeline
from zhengwen.content.roles import Role
from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.learned.model import load_model
from zhengwen.options import METHODS
from zhengwen.page.model import MEDIA
from zhengwen.pipeline import Extraction


@dataclass(frozen=True, slots=True)
class Verdict:
    score: float | None  # methods do not score media
    kept: bool
    role: str
    reason: str


@dataclass(frozen=True, slots=True)
class Outcome:
    method: str
    extraction: Extraction
    verdicts: list[Verdict]  # one for each block

    @property
    def kept(self) -> set[int]:
        return {index for index, verdict in enumerate(self.verdicts) if verdict.kept}


def compare(chosen: Extraction) -> list[Outcome]:
    """The chosen method first. `visual` needs a browser, so it runs only when it is chosen."""
    options = chosen.content.options
    name = options.method if options.body_selector is None else "selector"
    outcomes = [_outcome(name, chosen)]
    assessment = Assessment(chosen.content.shown.page, load_model(options.model))
    for method in METHODS:
        if method not in (name, "visual"):
            other = replace(options, method=method, body_selector=None)
            outcomes.append(_outcome(method, pipeline.finish(assessment, other)))
    return outcomes


def _outcome(method: str, extraction: Extraction) -> Outcome:
    selection = extraction.content.shown
    media = {} if extraction.content.is_from_data else extraction.content.media.verdicts
    verdicts = []
    for index, block in enumerate(selection.page.blocks):
        score: float | None = float(selection.scoring.scores[index])
        kept, reason = media.get(index, (selection.kept[index], selection.reasons[index]))
        role = str(selection.roles[index])
        if method == "visual" and not (score or kept):
            reason = "not seen"
        if block.kind == MEDIA:
            role, score = "media", None
        elif kept and not selection.kept[index]:
            role = str(Role.CAPTION)
        verdicts.append(Verdict(score, kept, role, reason))
    return Outcome(method, extraction, verdicts)
