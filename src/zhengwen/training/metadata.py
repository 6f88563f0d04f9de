"""Learns the weights that rank titles, dates, authors, sources and editors.

Each field is a choice among a page's findings, and "none" is one more choice that always scores
zero. The weights maximise the probability of the right choices under a softmax.
"""

from __future__ import annotations

import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from zhengwen.metadata.dates.find import is_modified, is_said_published
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.landmarks import Landmarks
from zhengwen.metadata.model import Metadata
from zhengwen.metadata.ranking import FORMAT, MISLEADING, Finding
from zhengwen.metadata.site_names import SiteNames
from zhengwen.metadata.strings import letters
from zhengwen.metadata.title import Stated, find_titles, stated_titles
from zhengwen.methods.learned.model import load_model
from zhengwen.options import Options
from zhengwen.page.model import Page
from zhengwen.page.parsing import parse_page
from zhengwen.training.linear import least
from zhengwen.training.measures import tokens_of
from zhengwen.training.misleading import misleading_copy

# Places the headline while dates and bylines are gathered.
STARTING_RANKING = json.loads(Path(__file__).with_name("starting_ranking.json").read_bytes())
PENALTIES = {"title": 2.0, "date": 4.0, "authors": 2.5, "source": 1.0, "editor": 1.0}
PENALTIES |= {"poster": 0.3, "posted": 0.5, "next": 0.5}  # see `record_choices`
MIN_SITES = 4  # a feature of fewer sites would name them
CHINESE_WEIGHT = 3.0  # of a title or a date, which few Chinese pages have labels for
NOT_ARTICLE_WEIGHT = 0.3
# A page labelled with a title but no date or authors mostly shows none.
UNLABELLED_WEIGHT = 0.25
PARTIAL_WEIGHT = 0.2
COPY_WEIGHT = 1.0
MIN_OVERLAP = 0.6
MAX_STEPS = 200


# A field's name, its findings, and which of them are right. With none, the right answer is "none".
Judged = tuple[str, Sequence[Finding[Any]], list[bool]]


class Choice:
    """One field of one page or record."""

    def __init__(self, judged: Judged, weight: float, site: str, is_copy: bool = False) -> None:
        self.field, findings, self.right = judged
        self.features = [finding.features for finding in findings]
        self.weight, self.site, self.is_copy = weight, site, is_copy


def choices_of(page: Page, kept: list[bool], label: dict[str, Any]) -> Iterator[Choice]:
    if not label.keys() & PENALTIES.keys():
        return
    found = Metadata(page, kept, Options(), STARTING_RANKING, thorough=True)
    is_chinese = (found.language or "").startswith("zh")
    weight = 1.0 if label.get("kind", "article") == "article" else NOT_ARTICLE_WEIGHT
    emphasis = CHINESE_WEIGHT if is_chinese else 1.0
    site = str(label.get("site") or label.get("url") or label.get("id"))
    if title := label.get("title"):
        for titles, share in _title_views(page, kept, found):
            if any(right := [_key(each.value) == _key(title) for each in titles]):
                yield Choice(("title", titles, right), weight * emphasis * share, site)
    for judged in _judged(found, label):
        yield Choice(judged, weight * (emphasis if judged[0] == "date" else 1.0), site)
    # Chinese news has a date and often a reporter, but its sets seldom label them.
    if title and "text" in label and "date" not in label and not is_chinese:
        # A page that says when it was published or changed is not undated, whatever its label.
        is_dated = any(is_said_published(e) or is_modified(e) for e in found.date_candidates)
        missing = ("authors",) if is_dated else ("authors", "date")
        unlabelled = dict.fromkeys(field for field in missing if field not in label)
        for judged in _judged(found, unlabelled):
            yield Choice(judged, weight * UNLABELLED_WEIGHT, site)
    if title and found.headline_block is not None:
        copy, is_body, truth = misleading_copy(page, kept, title, random.Random(site + title))
        misled = Metadata(copy, is_body, Options(), STARTING_RANKING, thorough=True)
        for judged in _judged(misled, truth):
            yield Choice(judged, COPY_WEIGHT, site, is_copy=True)


def _judged(found: Metadata, label: dict[str, Any]) -> Iterator[Judged]:
    """For each labelled field, its findings and which of them are right."""
    if "date" in label:
        days = _right_days(found.date_candidates, label["date"])
        yield "date", found.date_candidates, [str(e.key) in days for e in found.date_candidates]
    if "authors" in label:
        overlaps = [_overlap(e.value, label["authors"] or ()) for e in found.author_candidates]
        best = max([MIN_OVERLAP, *overlaps])
        yield "authors", found.author_candidates, [overlap == best for overlap in overlaps]
    for field in ("source", "editor"):
        if field in label:
            names: list[Finding[str]] = getattr(found, f"{field}_candidates")
            yield field, names, [_key(e.value) == _key(label[field] or "") for e in names]


def _right_days(findings: list[Finding[Any]], labelled: str | None) -> set[str]:
    """Many labels give the day of a change, though the page says when it was first published."""
    said = {str(each.key) for each in findings if is_said_published(each)}
    same = [each for each in findings if str(each.key) == labelled]
    is_change = bool(same) and all(map(is_modified, same))
    earlier = {day for day in said if is_change and day < str(labelled)}
    return earlier or {str(labelled)}


def fit(choices: Sequence[Choice]) -> dict[str, Any]:
    """The ranking, ready for JSON. A field with no labels keeps its bundled weights."""
    ranking: dict[str, Any] = {"format": FORMAT}
    for field, penalty in PENALTIES.items():
        own = [each for each in choices if each.field == field and each.features]
        weights = _fit_field([each for each in own if not each.is_copy], penalty, {})
        if weights and any(each.is_copy for each in own):
            # Copies are unlike real pages, so they move only the weights that they teach.
            fixed = {name: weight for name, weight in weights.items() if name not in MISLEADING}
            weights = _fit_field(own, penalty, fixed)
        ranking[field] = weights or load_model().ranking[field]
    return ranking


def _title_views(
    page: Page, kept: list[bool], found: Metadata
) -> Iterator[tuple[list[Finding[str]], float]]:
    """The page as it is, and with half the evidence gone: few labelled pages are that poor."""
    yield found.title_candidates, 1.0
    blank = parse_page("")
    nameless = SiteNames(Declared(blank))
    stated = [title for title in stated_titles(Declared(page)) if title.source == "title"]
    yield find_titles(Landmarks(blank, []), stated, nameless), PARTIAL_WEIGHT  # not shown
    if name := found.site_name:
        stated = [Stated("title", name, letters(name))] if letters(name) else []
        yield find_titles(Landmarks(page, kept), stated, nameless), PARTIAL_WEIGHT  # not declared


def _key(text: str) -> str:
    return "".join(tokens_of(text))


def _overlap(found: Iterable[str], wanted: Iterable[str]) -> float:
    ours, theirs = (set(tokens_of(" ".join(names))) for names in (found, wanted))
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


def _common_features(choices: list[Choice]) -> list[str]:
    sites = defaultdict(set)
    for choice in choices:
        for feature in {feature for features in choice.features for feature in features}:
            sites[feature].add(choice.site)
    return sorted(feature for feature, seen in sites.items() if len(seen) >= MIN_SITES)


def _fit_field(choices: list[Choice], penalty: float, fixed: dict[str, float]) -> dict[str, float]:
    names = [n for n in _common_features(choices) if not fixed or n in fixed or n in MISLEADING]
    if not names:
        return {}
    columns = {name: column for column, name in enumerate(names)}
    cells: list[int] = []
    is_right: list[bool] = []
    row_ends, starts = [0], []
    for choice in choices:
        starts.append(len(is_right))
        is_right += [*choice.right, not any(choice.right)]
        for features in (*choice.features, []):
            cells += [columns[feature] for feature in features if feature in columns]
            row_ends.append(len(cells))
    shape = (len(is_right), len(names))
    matrix = sparse.csr_matrix((np.ones(len(cells)), cells, row_ends), shape=shape)
    right = np.array(is_right)
    page_of = np.repeat(np.arange(len(choices)), np.diff([*starts, len(right)]))
    importance = np.array([choice.weight for choice in choices])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[page_of]) + 1e-300
        total, wanted = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slopes = importance[page_of] * odds * (1 / total[page_of] - right / wanted[page_of])
        value = importance @ np.log(total / wanted) + penalty / 2 * weights @ weights
        return value, matrix.T @ slopes + penalty * weights

    start = np.array([fixed.get(name, 0.0) for name in names])
    bounds = [(fixed.get(name), fixed.get(name)) for name in names]
    best = least(loss, start, MAX_STEPS, bounds)
    rounded = {name: round(float(weight), 2) for name, weight in zip(names, best, strict=True)}
    return {name: weight for name, weight in rounded.items() if weight}
