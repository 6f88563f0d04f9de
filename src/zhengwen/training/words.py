"""Fits the word models: of a row's text, of an element's names and of a page's kind."""

from __future__ import annotations

import zlib
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from zhengwen.methods.clues import Clues
from zhengwen.methods.learned.model import Arrays
from zhengwen.methods.learned.page_words import PAGE_BUCKETS, PageWords
from zhengwen.methods.learned.words import FACT_WEIGHT, PAGE_KINDS, WEIGHT_UNIT, word_weight
from zhengwen.page.tokens import BUCKETS
from zhengwen.training.corpus import FITS, LISTS
from zhengwen.training.examples import Example
from zhengwen.training.linear import Vector, fit_logistic, fit_softmax

LEAST_SITES = 3  # a word seen on fewer sites would name a site, not a habit
TEXT_PENALTY, NAME_PENALTY, KIND_PENALTY = 0.03, 0.15, 0.01
EDGE_ROWS = 3


class _Samples:
    """Runs of word buckets, each with a target and a weight."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.pages_of_site = Counter(example.site for example in examples)
        self.parts: list[tuple[Vector, ...]] = []

    def add(self, example: Example, spans: Vector, targets: Vector, weights: Vector) -> None:
        spans, targets, weights = (column[weights > 0] for column in (spans, targets, weights))
        sizes = spans[:, 1] - spans[:, 0]
        places = np.repeat(spans[:, 1] - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
        buckets = np.frombuffer(example.page.tokens.store, np.int32)[places]
        sightings = (zlib.crc32(example.site.encode()) << 20) + np.unique(buckets).astype(np.int64)
        weights = weights / self.pages_of_site[example.site] ** 0.5
        folds = np.full(len(sizes), example.fold)
        self.parts.append((buckets, sizes, targets, weights, folds, sightings))

    def fit(self, penalty: float) -> Iterator[Vector]:
        """The weight of every bucket, for each fit."""
        columns = (np.concatenate(column) for column in zip(*self.parts, strict=True))
        buckets, sizes, targets, weights, folds, sightings = columns
        sites = np.bincount(np.unique(sightings) & (BUCKETS - 1), minlength=BUCKETS)
        known = np.flatnonzero(sites >= LEAST_SITES)
        cells = (np.repeat(sizes**-0.5, sizes), buckets, np.r_[0, np.cumsum(sizes)])
        features = sparse.csr_matrix(cells, (len(sizes), BUCKETS))[:, known]
        for left_out in FITS:
            used = folds != left_out
            result = np.zeros(BUCKETS)
            if len(known):
                result[known] = fit_logistic(features[used], targets[used], weights[used], penalty)
            yield result


def fit_words(examples: Sequence[Example], seed: int) -> list[Arrays]:
    random = np.random.default_rng(seed)
    text, edges, holds, pure = (_Samples(examples) for _ in range(4))
    for example in examples:
        if not example.is_translated:
            _add_lines(example, text, edges, random)
        if example.is_complete:
            _add_boxes(example, holds, pure)
    originals = [example for example in examples if not example.is_translated]
    heads = [text.fit(TEXT_PENALTY), edges.fit(TEXT_PENALTY)]
    heads += [holds.fit(NAME_PENALTY), pure.fit(NAME_PENALTY)]
    return [
        {"words.pairs": _quantize(np.column_stack(pairs)), "words.kinds": _quantize(kinds)}
        for *pairs, kinds in zip(*heads, _fit_kinds(originals), strict=True)
    ]


def _add_lines(
    example: Example, text: _Samples, edges: _Samples, random: np.random.Generator
) -> None:
    rows, targets = example.page.lines, example.targets
    spans = np.array([(row.token_start, row.token_end) for row in rows])
    # Words matter most in short rows, so these models weigh length less than the trees do.
    weights = np.sqrt(example.weights * example.weights.sum() / len(rows))
    is_menu = (targets == 0) & np.array([row.link_length == row.length for row in rows])
    thinned = np.where(is_menu, (random.random(len(rows)) < 0.25) * 2.0, 1.0)
    text.add(example, spans, targets, weights * thinned)
    near = np.convolve(targets > 0.5, np.ones(2 * EDGE_ROWS + 1))[EDGE_ROWS:-EDGE_ROWS] > 0
    is_long_body = (targets > 0.5) & np.array([row.length > 200 for row in rows])
    edges.add(example, spans, targets, weights * near * np.where(is_long_body, 1.0, 3.0))


def _add_boxes(example: Example, holds: _Samples, pure: _Samples) -> None:
    boxes = example.page.text_boxes[1:]
    if not boxes:
        return
    lengths = np.array([row.length for row in example.page.lines])
    body_before = np.r_[0, np.cumsum(lengths * example.targets)]
    facts = np.array(
        [(b.token_start, b.token_end, b.first_line, b.last_line, b.ordinal) for b in boxes]
    )
    sizes = np.array([(box.length, box.template.count) for box in boxes])
    body = body_before[facts[:, 3]] - body_before[facts[:, 2]]
    # The instances of one template share one say, and the first few speak for them.
    weights = np.minimum(sizes[:, 0] / 300, 1) ** 0.5 / np.minimum(sizes[:, 1], 3) / 4
    weights *= facts[:, 4] < 3
    share = body / sizes[:, 0]
    holds.add(example, facts[:, :2], np.minimum(share * 5, 1.0), weights)
    pure.add(example, facts[:, :2], share**4, weights)


def _fit_kinds(examples: Sequence[Example]) -> Iterator[Vector]:
    bags = [_weighted_words(PageWords(Clues(example.page))) for example in examples]
    sightings = {(e.site, word) for e, bag in zip(examples, bags, strict=True) for word in bag}
    sites = np.bincount([word for _, word in sightings], minlength=PAGE_BUCKETS)
    known = np.flatnonzero(sites >= 2 * LEAST_SITES)
    cells = (
        [value for bag in bags for value in bag.values()],
        [word for bag in bags for word in bag],
        np.cumsum([0, *map(len, bags)]),
    )
    features = sparse.csr_matrix(cells, (len(bags), PAGE_BUCKETS))[:, known]
    kinds = ("index" if example.kind in LISTS else example.kind for example in examples)
    classes = [PAGE_KINDS.index(kind if kind in PAGE_KINDS else "service") for kind in kinds]
    # Most pages are articles, which would drown the other kinds.
    wanted = np.eye(len(PAGE_KINDS))[classes]
    wanted *= np.array([[min(2 * example.weight, 1)] for example in examples])
    wanted /= np.sqrt(wanted.sum(axis=0) / len(classes) + 1e-3)
    folds = np.array([example.fold for example in examples])
    for left_out in FITS:
        used = folds != left_out
        result = np.zeros((PAGE_BUCKETS, len(PAGE_KINDS)))
        if len(known):
            result[known] = fit_softmax(features[used], wanted[used], KIND_PENALTY)
        yield result


def _weighted_words(bag: PageWords) -> dict[int, float]:
    words = dict.fromkeys(bag.store[: bag.count], word_weight(bag))
    return words | dict.fromkeys(bag.store[: bag.facts], FACT_WEIGHT)


def _quantize(weights: Vector) -> array[int]:
    return array("b", np.clip(np.rint(weights / WEIGHT_UNIT), -127, 127).astype(np.int8).tobytes())
