"""Fits what needs finished bodies: the page's kind, the confidence and the metadata's ranking."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from zhengwen.content.decide import first_draft
from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.learned.model import Arrays, Model
from zhengwen.page.parsing import as_text, parse_page
from zhengwen.training import metadata
from zhengwen.training.corpus import FITS, LabelledPage
from zhengwen.training.linear import fit_logistic, fit_softmax
from zhengwen.training.measures import RIGHT, harmonic_mean, overlap

KINDS = ("article", "forum", "index", "other")
PUBLIC_KIND = {"listing": "index", "collection": "index", "documentation": "article"}
PENALTY = 1.0


@dataclass
class _Outcome:
    fold: int
    metadata: Any
    summary: list[float]  # empty where the page's label has no full body
    kind: int = 0
    is_right: bool = False


def fit_settings(pages: Sequence[LabelledPage], arrays: list[Arrays]) -> list[dict[str, Any]]:
    models = [Model(each, {"kinds": {}, "confidence": [], "ranking": {}}) for each in arrays]
    outcomes = [_outcome(page, models[page.fold]) for page in pages]
    return [_fit([o for o in outcomes if o.fold != left_out]) for left_out in FITS]


def public_kind(kind: str) -> str:
    return PUBLIC_KIND.get(kind, kind if kind in KINDS else "other")


def _outcome(labelled: LabelledPage, model: Model) -> _Outcome:
    label = labelled.label
    page = parse_page(as_text(labelled.html), labelled.url)
    assessment = Assessment(page, model)
    draft = first_draft(assessment.scoring, assessment)
    examples = metadata.examples_of(page, draft.kept, label)
    if "text" not in label:
        return _Outcome(labelled.fold, examples, [])
    text = "\n".join(block.text for block in draft.kept_blocks())
    is_right = harmonic_mean(*overlap(text, label["text"], labelled.counts_words)) >= RIGHT
    kind = KINDS.index(public_kind(label["kind"]))
    return _Outcome(labelled.fold, examples, assessment.summary(draft.kept), kind, is_right)


def _fit(outcomes: list[_Outcome]) -> dict[str, Any]:
    judged = [outcome for outcome in outcomes if outcome.summary]
    features = np.array([outcome.summary for outcome in judged])
    kinds = fit_softmax(features, np.eye(len(KINDS))[[o.kind for o in judged]], PENALTY)
    rights = np.array([outcome.is_right for outcome in judged], float)
    return {
        "kinds": dict(zip(KINDS, kinds.T.round(5).tolist(), strict=True)),
        "confidence": fit_logistic(features, rights, np.ones(len(rights)), PENALTY)
        .round(5)
        .tolist(),
        "ranking": metadata.fit([outcome.metadata for outcome in outcomes]),
    }
