"""Labelled pages as the learners take them: outlines with a target and a weight for each row."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from training.alignment import UNKNOWN, align_snippets, align_text
from training.augmentation import alter
from training.corpus import LabelledPage
from training.measures import is_chinese, tokens_of
from zhengwen.outline.build import Outline
from zhengwen.page.model import Page
from zhengwen.page.parsing import as_text, parse_page

LEAST_ALIGNMENT = 0.7  # a label that the page's blocks cannot reach teaches wrong things
LENGTH_POWER = 0.7
KIND_WEIGHTS = {"article": 1.3, "forum": 1.3}
CHINESE_WEIGHT, CHINESE_COPIES = 1.6, 4
COPY_WEIGHT, COPY_CHANCE = 0.5, 0.6
SNIPPET_WEIGHT = 0.06  # for each block, where a page with a full label weighs about 1


@dataclass
class Example:
    outline: Outline
    targets: NDArray[np.float32]
    weights: NDArray[np.float32]
    fold: int
    site: str
    kind: str
    is_complete: bool  # every row is labelled


def examples_of(labelled: LabelledPage, seed: int) -> Iterator[Example]:
    """The page itself and its altered copies; nothing if it has no usable body label."""
    label = labelled.label
    if "text" not in label and "has" not in label:
        return
    markup = as_text(labelled.html)
    page = parse_page(markup, labelled.url)
    if "text" not in label:
        targets = align_snippets(page.blocks, label["has"], label.get("lacks", []))
        yield from _example(labelled, page, targets, 1.0)
        return
    targets, reach = align_text(page.blocks, label["text"])
    if reach < LEAST_ALIGNMENT:
        return
    _unlabel_headline(page, targets, label.get("title"))
    chinese = is_chinese(label["text"])
    weight = reach**2 * KIND_WEIGHTS.get(label["kind"], 1.0) * (CHINESE_WEIGHT if chinese else 1.0)
    yield from _example(labelled, page, targets, weight)
    random = Random(f"{seed} {labelled.name}")
    chance = COPY_CHANCE if label["kind"] in KIND_WEIGHTS else COPY_CHANCE / 3
    for _ in range(CHINESE_COPIES if chinese else random.random() < chance):
        copy = parse_page(markup, labelled.url)
        left = alter(copy, targets, label["kind"] == "article", random)
        yield from _example(labelled, copy, left, weight * COPY_WEIGHT / (2 if chinese else 1))


def _unlabel_headline(page: Page, targets: list[float], title: str | None) -> None:
    """Some sets count the headline as body. Ours never repeats it."""
    words = tokens_of(title or "")
    body = [block for block in page.blocks if targets[block.index] > 0.5]
    for block in body[:3]:
        if block.box.tag == "h1" or (words and tokens_of(block.text) == words):
            targets[block.index] = 0.0


def _example(
    labelled: LabelledPage, page: Page, block_targets: list[float], weight: float
) -> Iterator[Example]:
    outline = Outline(page)
    if not outline.rows:
        return
    targets = np.array([block_targets[row.block] for row in outline.rows], np.float32)
    sizes = np.array([row.length for row in outline.rows]) ** LENGTH_POWER
    is_known = targets != UNKNOWN
    is_complete = "text" in labelled.label
    if is_complete:
        # A wrong row costs F1 in proportion to the body's size, not the page's.
        body = max(float(sizes[targets > 0.5].sum()), 60.0)
        weights = weight * sizes / (0.8 * body + 0.2 * sizes.sum())
    else:
        weights = SNIPPET_WEIGHT * np.minimum(sizes / 20, 1.0) ** 0.5
    yield Example(
        outline,
        np.maximum(targets, 0),
        (weights * is_known).astype(np.float32),
        labelled.fold,
        labelled.site,
        labelled.label["kind"],
        is_complete,
    )
