"""Labelled pages as the learners take them: a target and a weight for each line."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from numpy.typing import NDArray

from zhengwen.page.model import Page
from zhengwen.page.parsing import as_text, parse_page, walked_page
from zhengwen.page.tally import tally
from zhengwen.training.alignment import UNKNOWN, align_snippets, align_text
from zhengwen.training.augmentation import alter, translate
from zhengwen.training.corpus import LabelledPage
from zhengwen.training.measures import is_chinese, tokens_of
from zhengwen.training.record_labels import RecordLabels, record_labels

LEAST_ALIGNMENT = 0.7  # a label that the page's blocks cannot reach teaches wrong things
LENGTH_POWER = 0.73
PAGE_SHARE = 0.1
SHORT_POST = 40
KIND_WEIGHTS = {"article": 1.3, "forum": 2.6, "documentation": 1.3}
SITE_POWER = 0.5  # a site counts as the root of its number of pages
TRANSLATION_CHANCE = 0.3
CHINESE_WEIGHT, CHINESE_COPIES = 1.6, 4
COPY_WEIGHT, COPY_CHANCE = 0.5, 0.6
CUT_OFF_LENGTH, CUT_OFF_WEIGHT = 1500, 0.3
RECORD_COPIES, RECORDS_WEIGHT = 2, 0.5
SNIPPET_WEIGHT = 0.1  # for each block, where a page with a full label weighs about 1


@dataclass
class Example:
    page: Page
    targets: NDArray[np.float32]
    weights: NDArray[np.float32]
    records: RecordLabels
    fold: int
    site: str
    kind: str  # as its label has it
    weight: float  # of the page, for all but its body
    is_complete: bool  # every line is labelled
    is_translated: bool = False  # its words are made up


def examples_of(labelled: LabelledPage, site_pages: int, seed: int) -> Iterator[Example]:
    """The page itself and its altered copies; nothing if it has no usable label."""
    label = labelled.label
    if label.keys().isdisjoint(("text", "has", "entries", "posts")):
        return
    markup = as_text(labelled.html)
    page = parse_page(markup, labelled.url)
    records = record_labels(page, label)
    share = labelled.weight * site_pages**-SITE_POWER
    chinese = is_chinese(label.get("text", "")) and labelled.weight >= 1
    copies = CHINESE_COPIES if chinese else COPY_CHANCE
    weight = 1.0
    if "text" in label:
        targets, reach = align_text(page.blocks, label["text"])
        if reach < LEAST_ALIGNMENT:
            return
        _unlabel_headline(page, targets, label.get("title"))
        weight = (
            reach**2 * KIND_WEIGHTS.get(label["kind"], 1.0) * (CHINESE_WEIGHT if chinese else 1)
        )
        copies /= 1 if label["kind"] in KIND_WEIGHTS or records.entries else 3
    elif "has" in label:
        targets, copies = align_snippets(page.blocks, label["has"], label.get("lacks", [])), 0
    else:
        targets, copies = _record_targets(page, records, label["kind"]), RECORD_COPIES
    body = [block for block in page.lines if targets[block.index] > 0.5]
    if body and "posts" not in label and records.entries == []:
        records = replace(records, open_from=body[0])
    yield from _example(labelled, page, targets, records, weight * share, share)
    random = Random(f"{seed} {labelled.name}")
    spans = records.spans() if label["kind"] != "article" else []
    # The many pages of one site need fewer copies each.
    for _ in range(int(copies * share + random.random())):
        copy = walked_page(markup, labelled.url)
        moved = records.in_copy(copy)
        left = alter(copy, targets, spans, label["kind"] == "article", random)
        if is_translated := random.random() < TRANSLATION_CHANCE:
            translate(copy, random)
        tally(copy)
        own = weight * COPY_WEIGHT / (2 if chinese else 1)
        for example in _example(labelled, copy, left, moved, own, COPY_WEIGHT):
            yield replace(example, is_translated=is_translated)


def _record_targets(page: Page, records: RecordLabels, kind: str) -> list[float]:
    """With only records labelled: titles and posts are body, and an article's comments are not."""
    targets = [UNKNOWN] * len(page.blocks)
    spans = records.spans() if records.entries else []
    for block in page.lines if spans else ():
        if block.link_length == block.length and not spans[0].start <= block.index < spans[-1].stop:
            targets[block.index] = 0.0
    for mark in records.entries or records.posts or ():
        for block in mark.blocks:
            targets[block.index] = float(kind != "article")
    return targets


def _unlabel_headline(page: Page, targets: list[float], title: str | None) -> None:
    """Some sets count the headline as body. Ours never repeats it."""
    words = tokens_of(title or "")
    body = [block for block in page.blocks if targets[block.index] > 0.5]
    for block in body[:3]:
        if block.box.tag == "h1" or (words and tokens_of(block.text) == words):
            targets[block.index] = 0.0


def _looks_cut_off(page: Page, targets: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Many labels stop in the middle of a long text. The rest of it is no furniture."""
    body = [row for row, target in zip(page.lines, targets, strict=True) if target > 0.5]
    rest = np.zeros(len(targets), bool)
    if last := next((row for row in reversed(body) if row.prose), None):
        is_alike = [row.template is last.template and row.line > last.line for row in page.lines]
        alike = np.flatnonzero(np.array(is_alike) & (targets == 0))
        is_thread = len({row.item for row in body if row.template is last.template}) > 2
        own = [i for i in alike if is_thread or page.lines[i].box.parent is last.box.parent]
        if sum(page.lines[index].prose for index in own) > CUT_OFF_LENGTH:
            rest[own[0] : own[-1] + 1] = True
    return rest


def _example(
    labelled: LabelledPage,
    page: Page,
    block_targets: list[float],
    records: RecordLabels,
    weight: float,
    page_weight: float,
) -> Iterator[Example]:
    if not page.lines:
        return
    targets = np.array([block_targets[row.index] for row in page.lines], np.float32)
    sizes = np.array([row.length for row in page.lines]) ** LENGTH_POWER
    if records.posts and labelled.label["kind"] == "forum":  # a short reply is a whole post
        sizes = np.maximum(sizes, SHORT_POST**LENGTH_POWER)
    is_known = targets != UNKNOWN
    is_complete = "text" in labelled.label
    if is_complete:
        # A wrong row costs F1 in proportion to the body's size, not the page's.
        body = max(float(sizes[targets > 0.5].sum()), 100.0)
        weights = weight * sizes / ((1 - PAGE_SHARE) * body + PAGE_SHARE * sizes.sum())
        weights *= np.where(_looks_cut_off(page, targets), CUT_OFF_WEIGHT, 1.0)
    else:
        weights = np.minimum(sizes / 30, 1.0) ** 0.5
        is_dense = "has" not in labelled.label
        weights *= (
            weight * RECORDS_WEIGHT / (weights @ is_known + 1) if is_dense else SNIPPET_WEIGHT
        )
    yield Example(
        page,
        np.maximum(targets, 0),
        (weights * is_known).astype(np.float32),
        records,
        labelled.fold,
        labelled.site,
        labelled.label["kind"],
        page_weight,
        is_complete,
    )
