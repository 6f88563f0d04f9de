"""Fits what needs finished bodies: the confidence, and the rankings of named features."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from zhengwen.content.decide import first_draft
from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.learned.model import Model
from zhengwen.page.parsing import as_text, parse_page
from zhengwen.training import metadata, record_choices
from zhengwen.training.corpus import FITS, LabelledPage
from zhengwen.training.linear import fit_logistic
from zhengwen.training.measures import RIGHT, harmonic_mean, overlap

PENALTY = 1.0


@dataclass
class _Outcome:
    labelled: LabelledPage
    choices: metadata.Examples
    summary: list[float]  # empty where the page's label has no full body
    is_right: bool = False


def fit_settings(pages: Sequence[LabelledPage], models: Sequence[Model]) -> list[dict[str, Any]]:
    outcomes = [_outcome(page, models[page.fold]) for page in pages]
    return [_fit([o for o in outcomes if o.labelled.fold != left_out]) for left_out in FITS]


def _outcome(labelled: LabelledPage, model: Model) -> _Outcome:
    label = labelled.label
    page = parse_page(as_text(labelled.html), labelled.url)
    assessment = Assessment(page, model)
    draft = first_draft(assessment.scoring, assessment)
    choices = metadata.examples_of(page, draft.kept, label)
    choices |= record_choices.examples_of(labelled, page)
    if "text" not in label:
        return _Outcome(labelled, choices, [])
    text = "\n".join(block.text for block in draft.kept_blocks())
    is_right = harmonic_mean(*overlap(text, label["text"], labelled.counts_words)) >= RIGHT
    return _Outcome(labelled, choices, assessment.summary(draft.kept), is_right)


def _fit(outcomes: list[_Outcome]) -> dict[str, Any]:
    judged = [outcome for outcome in outcomes if outcome.summary]
    features = np.array([outcome.summary for outcome in judged])
    rights = np.array([outcome.is_right for outcome in judged], float)
    weights = np.array([outcome.labelled.weight for outcome in judged])
    return {
        "confidence": fit_logistic(features, rights, weights, PENALTY).round(5).tolist(),
        "ranking": metadata.fit([outcome.choices for outcome in outcomes]),
    }
