"""Turns a method's scores into a selection."""

from __future__ import annotations

from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.scoring import Scoring
from zhengwen.outline.build import Outline
from zhengwen.page.model import Page
from zhengwen.selection import mending, sequels, trimming
from zhengwen.selection.model import Selection
from zhengwen.selection.regions import clean_region
from zhengwen.selection.roles import first_verdicts


def select(page: Page, scoring: Scoring, assessment: Assessment | None = None) -> Selection:
    outline = assessment.outline if assessment else Outline(page)
    selection = Selection(page, scoring, *first_verdicts(outline, scoring))
    if scoring.is_region:
        clean_region(selection, outline)
    # On a forum the comments are the body.
    is_article = assessment is not None and assessment.is_surely_article
    for rule in (*mending.RULES, *(sequels.RULES if is_article else ()), *trimming.RULES):
        rule(selection, outline)
    return selection


def select_pinned(page: Page, selector: str, outline: Outline) -> Selection:
    """All that shows inside the elements that the caller names."""
    pinned = set(page.document.select(selector))
    scores = [0.0] * len(page.blocks)
    covered = 0
    for box in page.boxes:
        if box.index >= covered and box.element in pinned:
            scores[box.first : box.last] = [1.0] * (box.last - box.first)
            covered = box.end
    scoring = Scoring(scores, is_region=False)
    selection = Selection(page, scoring, *first_verdicts(outline, scoring))
    trimming.drop_hidden(selection, outline)
    return selection
