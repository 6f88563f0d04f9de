"""Fits the trees that rank groups and their members, and those that tell a page's kind."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.learned.forest import Forest
from zhengwen.methods.learned.model import KINDS, RANKERS, Arrays, Model
from zhengwen.methods.learned.records.candidates import Candidate
from zhengwen.methods.learned.records.features import Evidence
from zhengwen.methods.learned.records.ranking import choose, likely_members
from zhengwen.training.alignment import UNKNOWN
from zhengwen.training.boosting import Rows, boost
from zhengwen.training.corpus import public_kind
from zhengwen.training.examples import Example
from zhengwen.training.linear import Vector

LEAST_SITES = 20  # with lists, and with threads; a smaller corpus takes the bundled rankers
GROUPS = {"num_iterations": 50, "learning_rate": 0.2, "max_depth": 5, "min_data_in_leaf": 20}
MEMBERS = {"num_iterations": 200, "learning_rate": 0.07, "max_depth": 6, "extra_trees": True}
MEMBERS |= {"min_data_in_leaf": 20, "lambda_l2": 1.0, "min_sum_hessian_in_leaf": 0.1}
KIND = {"num_iterations": 200, "learning_rate": 0.06, "max_depth": 5, "min_data_in_leaf": 10}
KIND |= {"extra_trees": True, "feature_fraction": 0.5}
OTHER_PAGE = 0.15  # the weight of a page that has no such records
FEWEST = 4  # a wrong record on a page with fewer counts as one among so many


def has_enough_records(examples: Sequence[Example]) -> bool:
    lists = {example.site for example in examples if example.records.entries}
    threads = {example.site for example in examples if example.records.posts}
    return min(len(lists), len(threads)) >= LEAST_SITES


def fit_ranker(
    name: str, examples: Sequence[Example], evidences: Sequence[Evidence], seed: int
) -> tuple[list[Arrays], list[list[Candidate]]]:
    """For "entries" or "posts": the trees of each fit, and what they choose on sites not seen."""
    pages = []
    sketches, details = Rows(seed), Rows(seed)
    for example, evidence in zip(examples, evidences, strict=True):
        proposals, labels = evidence.proposals, example.records
        groups = list((proposals.links if name == "entries" else proposals.texts).values())
        judge = partial(
            labels.entry_targets if name == "entries" else labels.post_targets, example.page
        )
        count = sum(mark.blocks[0].line >= 0 for mark in getattr(labels, name) or ())
        weight = example.weight / max(count, FEWEST) * (1 if count else OTHER_PAGE)
        pages.append((example, evidence, groups, judge, weight))
        targets = np.array([np.mean(judge(group)) for group in groups])
        sizes = np.array([len(group) for group in groups])
        # A missed group is lost for good, and a wrong one only costs time.
        weights = weight * np.where(targets > 0, 4 * sizes, sizes**0.5) * (targets >= 0)
        sketches.add(evidence.of_groups(groups), np.maximum(targets, 0), weights, example.fold)
    first = boost(sketches, GROUPS, seed)
    forests = [Forest(arrays, RANKERS[f"{name}.groups"]) for arrays in first]
    likely = []
    for example, evidence, groups, judge, weight in pages:
        members, table = likely_members(forests[example.fold], evidence, groups)
        likely.append((members, table))
        known: Vector = np.array(judge(members))
        details.add(table, np.maximum(known, 0), weight * (known != UNKNOWN), example.fold)
    second = boost(details, MEMBERS, seed)
    forests = [Forest(arrays, RANKERS[f"{name}.members"]) for arrays in second]
    chosen = [
        choose(forests[example.fold], members, table, len(example.page.lines))
        for example, (members, table) in zip(examples, likely, strict=True)
    ]
    both = zip(first, second, strict=True)
    return [named(f"{name}.groups", a) | named(f"{name}.members", b) for a, b in both], chosen


def fit_kinds(examples: Sequence[Example], models: Sequence[Model], seed: int) -> list[Arrays]:
    """Each kind against all others, from what the models make of sites that they never saw."""
    figures = [Assessment(example.page, models[example.fold]).figures for example in examples]
    fits: list[Arrays] = [{} for _ in models]
    for kind in KINDS:
        rows = Rows(seed)
        for example, table in zip(examples, figures, strict=True):
            is_kind = np.array([public_kind(example.kind) == kind], float)
            rows.add(table, is_kind, np.array([example.kind_weight]), example.fold)
        for arrays, trees in zip(fits, boost(rows, KIND, seed), strict=True):
            arrays |= named(kind, trees)
    return fits


def named(forest: str, arrays: Arrays) -> Arrays:
    return {f"{forest}.{name}": values for name, values in arrays.items()}
