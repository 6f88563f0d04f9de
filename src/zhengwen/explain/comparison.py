"""Runs the methods on one page, and lists what each did with every block and skipped menu."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from zhengwen import pipeline
from zhengwen.content.roles import NAMED, Role
from zhengwen.explain.paths import box_of
from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.learned.model import load_model
from zhengwen.options import METHODS
from zhengwen.page.markup import NAMING_ATTRIBUTES
from zhengwen.page.model import MEDIA, TEXT, Box
from zhengwen.pipeline import Extraction

MAX_MENU_ITEMS = 12
DOUBTFUL_SCORE = 0.2
# For a reason that speaks of an element's name, what that name means.
CUES = {reason: cue for cue, (_, reason) in NAMED.items()}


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


@dataclass(frozen=True, slots=True)
class Row:
    place: int  # among the blocks
    anchor: str
    kind: int
    box: Box
    inner: Box  # the innermost box around its text
    text: str
    verdicts: Sequence[Verdict]  # one for each method

    @property
    def is_unwanted(self) -> bool:
        first = self.verdicts[0]
        is_notable = first.role in ("headline", "byline", "menu")
        is_doubtful = (first.score or 0) >= DOUBTFUL_SCORE
        return not (is_notable or is_doubtful or any(verdict.kept for verdict in self.verdicts))

    def tag_with(self, cue: int) -> str:
        """The start tag of the nearest element around it whose names have the cue."""
        box = self.inner
        while box.parent is not None and not box.cues & cue:
            box = box.parent
        keys = (key for key in box.element.attrs if key == "class" or key in NAMING_ATTRIBUTES)
        names = "".join(f' {key}="{box.element.attr(key)}"' for key in keys)
        return f"<{box.tag}{names}>"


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


def runs(outcomes: Sequence[Outcome]) -> list[list[Row]]:
    """The rows in source order, in runs that some method wants or that none does."""
    rows = sorted(_rows(outcomes), key=lambda row: row.place)
    return [list(run) for _, run in groupby(rows, lambda row: row.is_unwanted)]


def _rows(outcomes: Sequence[Outcome]) -> Iterator[Row]:
    page = outcomes[0].extraction.content.shown.page
    menu = Verdict(None, False, "menu", "a long list of short links, passed over before scoring")
    for box in page.menus:
        names = (" ".join(link.text.split()) for link in box.element.iter_elements("a"))
        text = " · ".join(islice(filter(None, names), MAX_MENU_ITEMS)) + " …"
        yield Row(box.first, f"m{box.index}", TEXT, box, box, text, [menu] * len(outcomes))
    for index, block in enumerate(page.blocks):
        verdicts = [outcome.verdicts[index] for outcome in outcomes]
        yield Row(index, f"b{index}", block.kind, box_of(block), block.inner, block.text, verdicts)
