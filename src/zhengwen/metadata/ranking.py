"""Orders candidates by learned weights over their named features."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Generic, TypeVar

from zhengwen.methods.learned.model import load_model

Value = TypeVar("Value")

# For each field, such as "title", the weight of each feature.
Ranking = Mapping[str, Any]

FORMAT = 2
# Training learns these features from altered copies of pages, which format 1 was made without.
MISLEADING = (
    *("by site notice", "section number", "changed after another day", "signed before publication"),
    *("rank", "sentence below", "by in sentence", "bare in sentence", "credit in sentence"),
)
CONFIRMED = 10.0  # the score of a value that a page both declares and shows


@dataclass(slots=True)
class Finding(Generic[Value]):
    """A value as one place on the page gives it. Findings that agree share a key."""

    value: Value
    key: object
    origin: str  # such as "json-ld" or "text"
    features: list[str]
    block: int | None = None  # the index of the block that shows it
    score: float = 0.0


def rank(findings: Sequence[Finding[Value]], ranking: Ranking, field: str) -> list[Finding[Value]]:
    """The findings, best first. A score under zero says that no answer is the better answer."""
    weights = ranking.get(field, {})
    if findings and ranking["format"] < FORMAT:
        bundled = load_model().ranking.get(field, {})
        lacking = {name: bundled[name] for name in MISLEADING if name in bundled}
        weights = weights | lacking if weights else bundled
    for finding in findings:
        finding.score = sum(filter(None, map(weights.get, finding.features)), 0.0)
    return sorted(findings, key=attrgetter("score"), reverse=True)


def best_of(findings: Sequence[Finding[Value]], ranking: Ranking, field: str) -> Value | None:
    return next((each.value for each in rank(findings, ranking, field) if each.score > 0), None)


def distinct(ranked: Sequence[Finding[Value]]) -> list[Finding[Value]]:
    """The best finding of each value."""
    best: dict[object, Finding[Value]] = {}
    for found in ranked:
        best.setdefault(found.key, found)
    return list(best.values())


def note_agreement(findings: Sequence[Finding[Value]]) -> None:
    """Tell each finding which other kinds of place agree with it, and which differ.

    A finding's first feature is its kind.
    """
    kinds_by_key: dict[object, dict[str, None]] = {}
    all_kinds: dict[str, None] = {}
    for finding in findings:
        kinds_by_key.setdefault(finding.key, {})[finding.features[0]] = None
        all_kinds[finding.features[0]] = None
    notes = {
        key: [("with " if kind in kinds else "against ") + kind for kind in all_kinds]
        for key, kinds in kinds_by_key.items()
    }
    for finding in findings:
        finding.features += notes[finding.key]
