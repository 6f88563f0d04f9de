"""Training from end to end."""

from __future__ import annotations

import gc
import sys
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from zhengwen.methods.learned.model import Arrays, Model, pack_model
from zhengwen.training.corpus import FOLDS, CorpusError, read_corpus
from zhengwen.training.examples import Example, examples_of
from zhengwen.training.finishing import fit_settings
from zhengwen.training.rankers import fit_kinds, has_enough_records
from zhengwen.training.trees import fit_trees
from zhengwen.training.words import fit_words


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
    words = fit_words(examples, seed)
    report("fitting trees")
    arrays = [w | t for w, t in zip(words, fit_trees(examples, words, seed), strict=True)]
    if has_enough_records(examples):
        report("fitting kinds")
        kinds = fit_kinds(examples, _unfinished(arrays), seed)
        arrays = [each | more for each, more in zip(arrays, kinds, strict=True)]
    report("fitting confidence and metadata")
    models = list(map(pack_model, arrays, fit_settings(pages, _unfinished(arrays))))
    report("done")
    gc.unfreeze()
    return models


def _unfinished(fits: list[Arrays]) -> list[Model]:
    return [Model(arrays, {"confidence": [], "ranking": {}}) for arrays in fits]


def fold_path(folder: Path, fold: int) -> Path:
    return folder / f"without-fold-{fold}.gz"


def write_models(models: list[bytes], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for fold, model in enumerate(models):
        fold_path(folder, fold).write_bytes(model)
