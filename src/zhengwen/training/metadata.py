"""Learns the weights that rank titles, dates and authors.

Each field is a choice among a page's findings, and "none" is one more choice that always scores
zero. The weights maximise the probability of the right choices under a softmax.
"""

from __future__ import annotations

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import optimize, sparse

from zhengwen.metadata.dates.labels import MODIFIED, PUBLISHED
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.finder import CandidateFinder
from zhengwen.metadata.landmarks import Landmarks
from zhengwen.metadata.ranking import Finding
from zhengwen.metadata.site_names import SiteNames
from zhengwen.metadata.strings import letters
from zhengwen.metadata.title import Stated, find_titles, stated_titles
from zhengwen.options import Options
from zhengwen.page.model import Page
from zhengwen.page.parsing import parse_page

FORMAT = 1
# Places the headline while dates and bylines are gathered, and serves a field that has no labels.
STARTING_RANKING = json.loads(Path(__file__).with_name("starting_ranking.json").read_bytes())
PENALTIES = {"title": 2.0, "date": 4.0, "authors": 2.5}
MIN_SITES = 4  # a feature of fewer sites would name them
CHINESE_WEIGHT = 3.0
NOT_ARTICLE_WEIGHT = 0.3
# A page labelled with a title but no date or authors mostly shows none.
UNLABELLED_WEIGHT = 0.25
PARTIAL_WEIGHT = 0.2
MIN_OVERLAP = 0.6
MAX_STEPS = 200

_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")


@dataclass(frozen=True)
class Choice:
    """One field of one page. With no right finding, the right answer is "none"."""

    features: list[list[str]]
    right: list[bool]
    weight: float
    site: str


Examples = dict[str, Choice]


def examples_of(page: Page, kept: list[bool], label: dict[str, Any]) -> Examples:
    if not label.keys() & PENALTIES.keys():
        return {}
    finder = CandidateFinder(page, kept, Options(), STARTING_RANKING, thorough=True)
    weight = 1.0 if label.get("kind", "article") == "article" else NOT_ARTICLE_WEIGHT
    if finder.reader.language == "zh":
        weight *= CHINESE_WEIGHT
    site = str(label.get("site") or label.get("url") or label.get("id"))
    examples: Examples = {}

    def add(field: str, findings: Sequence[Finding[Any]], right: list[bool], share: float) -> None:
        if findings:
            examples[field] = Choice([f.features for f in findings], right, weight * share, site)

    if title := label.get("title"):
        for field, findings in _title_views(page, kept, finder).items():
            right = [_key(found.value) == _key(title) for found in findings]
            if any(right):
                add(field, findings, right, 1.0 if field == "title" else PARTIAL_WEIGHT)
    # Chinese news has a date and often a reporter, but its sets seldom label them.
    is_fully_labelled = "title" in label and "text" in label and finder.reader.language != "zh"
    dates = finder.dates()
    if "date" in label:
        add("date", dates, [str(found.key) == label["date"] for found in dates], 1.0)
    elif is_fully_labelled and not any(map(_is_stated_date, dates)):
        add("date", dates, [False] * len(dates), UNLABELLED_WEIGHT)
    authors = finder.authors()
    if "authors" in label:
        overlaps = [_overlap(found.value, label["authors"] or ()) for found in authors]
        best = max([MIN_OVERLAP, *overlaps])
        add("authors", authors, [overlap == best for overlap in overlaps], 1.0)
    elif is_fully_labelled and "date" not in label:
        add("authors", authors, [False] * len(authors), UNLABELLED_WEIGHT)
    return examples


def fit(pages: Iterable[Examples]) -> dict[str, Any]:
    """The ranking, ready for JSON. A field with no labels keeps its bundled weights."""
    pages = list(pages)
    ranking: dict[str, Any] = {"format": FORMAT}
    for field, penalty in PENALTIES.items():
        choices = [page[name] for page in pages for name in page if name.startswith(field)]
        ranking[field] = _fit_field(choices, penalty) or STARTING_RANKING[field]
    return ranking


def _title_views(
    page: Page, kept: list[bool], finder: CandidateFinder
) -> dict[str, list[Finding[str]]]:
    """The page as it is, and with half the evidence gone: few labelled pages are that poor."""
    views = {"title": finder.titles}
    blank = parse_page("")
    nameless = SiteNames(Declared(blank), None)
    unshown = Landmarks(blank, [])
    stated = [title for title in stated_titles(finder.declared) if title.source == "title"]
    views["title not shown"] = find_titles(unshown, stated, nameless)
    for name, _ in finder.site.names[:1]:
        stated = [Stated("title", name, letters(name))] if letters(name) else []
        views["title not declared"] = find_titles(Landmarks(page, kept), stated, nameless)
    return views


def _is_stated_date(found: Finding[Any]) -> bool:
    """A page that says when it was published or changed is not undated, whatever its label."""
    return found.features[0].endswith((PUBLISHED, MODIFIED))


def _key(title: str) -> str:
    return letters(unicodedata.normalize("NFKC", title))


def _overlap(found: Iterable[str], wanted: Iterable[str]) -> float:
    ours, theirs = (set(_WORD.findall(" ".join(names).casefold())) for names in (found, wanted))
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


def _common_features(choices: list[Choice]) -> list[str]:
    sites = defaultdict(set)
    for choice in choices:
        for feature in {feature for features in choice.features for feature in features}:
            sites[feature].add(choice.site)
    return sorted(feature for feature, seen in sites.items() if len(seen) >= MIN_SITES)


def _fit_field(choices: list[Choice], penalty: float) -> dict[str, float]:
    names = _common_features(choices)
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

    start = np.zeros(len(names))
    best = optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": MAX_STEPS}
    )
    rounded = {name: round(float(weight), 2) for name, weight in zip(names, best.x, strict=True)}
    return {name: weight for name, weight in rounded.items() if weight}
