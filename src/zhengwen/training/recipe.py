"""Training from end to end."""

from __future__ import annotations

import gc
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from zhengwen.content.decide import first_draft
from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.learned.model import Model, pack_model
from zhengwen.page.parsing import as_text, parse_page
from zhengwen.training import metadata
from zhengwen.training.corpus import FITS, FOLDS, CorpusError, LabelledPage, read_corpus
from zhengwen.training.examples import Example, examples_of
from zhengwen.training.linear import fit_logistic
from zhengwen.training.measures import RIGHT, harmonic_mean, overlap
from zhengwen.training.record_choices import record_choices
from zhengwen.training.trees import fit_kinds, fit_trees, has_enough_records, unfinished
from zhengwen.training.words import fit_words

CONFIDENCE_PENALTY = 1.0


def train(folders: Iterable[Path], seed: int) -> list[bytes]:
    """Model files: one trained without each fold of sites, and last one trained on all."""
    started = time.monotonic()

    def report(step: str) -> None:
        print(f"{time.monotonic() - started:4.0f} s  {step}", file=sys.stderr)

    pages = list(read_corpus(folders))
    report(f"aligning the labels of {len(pages)} pages")
    site_pages = Counter((page.site, page.set_name) for page in pages)
    examples: list[Example] = []
    for page in pages:
        examples += examples_of(page, site_pages[page.site, page.set_name], seed)
        gc.freeze()  # millions of rows that live to the end would slow every collection
    if len({example.fold for example in examples if example.is_complete}) < FOLDS:
        raise CorpusError("too few sites have a `text` label that matches its page: add more")
    report(f"fitting words to {len(examples)} pages and altered copies")
    fits = fit_words(examples, seed)
    report("fitting trees")
    fit_trees(fits, examples, seed)
    if has_enough_records(examples):
        report("fitting kinds")
        fit_kinds(fits, examples, seed)
    report("fitting confidence and metadata")
    models = list(map(pack_model, fits, _fit_settings(pages, unfinished(fits))))
    report("done")
    gc.unfreeze()
    return models


def _fit_settings(
    pages: Sequence[LabelledPage], models: Sequence[Model]
) -> Iterator[dict[str, Any]]:
    """For each fit, what needs finished bodies: the confidence, and the rankings of findings."""
    choices, bodies = [], []
    for labelled in pages:
        label, page = labelled.label, parse_page(as_text(labelled.html), labelled.url)
        assessment = Assessment(page, models[labelled.fold])
        draft = first_draft(assessment.scoring, assessment)
        found = *metadata.choices_of(page, draft.kept, label), *record_choices(labelled, page)
        choices += [(labelled.fold, choice) for choice in found]
        if "text" in label:
            text = "\n".join(block.text for block in draft.kept_blocks())
            is_right = harmonic_mean(*overlap(text, label["text"], labelled.counts_words)) >= RIGHT
            if summary := assessment.summary(draft.kept):
                bodies.append((summary, float(is_right), labelled.weight, labelled.fold))
    features, rights, weights, folds = map(np.array, zip(*bodies, strict=True))
    for left_out in FITS:
        used = folds != left_out
        confidence = fit_logistic(features[used], rights[used], weights[used], CONFIDENCE_PENALTY)
        ranking = metadata.fit([choice for fold, choice in choices if fold != left_out])
        yield {"confidence": confidence.round(5).tolist(), "ranking": ranking}


def fold_path(folder: Path, fold: int) -> Path:
    return folder / f"without-fold-{fold}.gz"


def write_models(models: list[bytes], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for fold, model in enumerate(models):
        fold_path(folder, fold).write_bytes(model)
