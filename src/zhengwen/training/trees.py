"""Fits the trees: two rounds that score lines, the rankers of records, and the kinds of page."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from zhengwen.methods.clues import Clues
from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.learned.features import SCRIPT_COLUMNS, WIDTH, write_features
from zhengwen.methods.learned.model import KINDS, Arrays, Model
from zhengwen.methods.learned.pooling import Pool
from zhengwen.methods.learned.records.candidates import Candidate, Proposals
from zhengwen.methods.learned.records.features import Evidence
from zhengwen.methods.learned.records.ranking import Membership, choose, likely_members
from zhengwen.methods.learned.table import Table
from zhengwen.methods.learned.words import Wording, Words
from zhengwen.training.alignment import UNKNOWN
from zhengwen.training.boosting import Learner
from zhengwen.training.corpus import public_kind
from zhengwen.training.examples import Example

FIRST = {"num_iterations": 80, "learning_rate": 0.14, "max_depth": 6}
SECOND = {"num_iterations": 220, "learning_rate": 0.085, "max_depth": 7, "feature_fraction": 0.45}
SECOND["extra_trees"] = True  # thresholds drawn by chance follow the labels' noise less
GROUPS = {"num_iterations": 50, "learning_rate": 0.2, "max_depth": 5, "min_data_in_leaf": 20}
MEMBERS = {"num_iterations": 200, "learning_rate": 0.07, "max_depth": 6, "extra_trees": True}
MEMBERS |= {"min_data_in_leaf": 20, "lambda_l2": 1.0, "min_sum_hessian_in_leaf": 0.1}
KIND = {"num_iterations": 200, "learning_rate": 0.06, "max_depth": 5, "min_data_in_leaf": 10}
KIND |= {"extra_trees": True, "feature_fraction": 0.5}
LEAST_SITES = 20  # with lists, and with threads; a smaller corpus takes the bundled rankers
OTHER_PAGE = 0.15  # the weight of a page that has no such records
FEWEST = 4  # a wrong record on a page with fewer counts as one among so many
SURE_KIND = 2  # the weight of a kind that labelled records prove; other labels are often loose


def has_enough_records(examples: Sequence[Example]) -> bool:
    lists = {example.site for example in examples if example.records.entries}
    threads = {example.site for example in examples if example.records.posts}
    return min(len(lists), len(threads)) >= LEAST_SITES


def fit_trees(fits: list[Arrays], examples: Sequence[Example], seed: int) -> None:
    """Each step learns from what the earlier models say of sites that they never saw."""
    readers = [Words(arrays["words.pairs"], arrays["words.kinds"]) for arrays in fits]

    def read(example: Example) -> tuple[Clues, Wording, Table]:
        """Tables are written again for each step, since all of them at once take gigabytes."""
        clues, table = Clues(example.page), Table(len(example.page.lines), WIDTH)
        wording = Wording(readers[example.fold], clues)
        write_features(clues, wording, table)
        return clues, wording, table

    lines = Learner(seed)
    for example in examples:
        lines.add(read(example)[2], example.targets, example.weights, example.fold)
    first = lines.fit(fits, "first", FIRST, SCRIPT_COLUMNS)
    beliefs, evidences = [], []
    for example in examples:
        clues, wording, table = read(example)
        beliefs.append(first[example.fold].chances(table))
        evidences.append(Evidence(Proposals(example.page), clues, wording, beliefs[-1]))
    ranked = ("entries", "posts") if has_enough_records(examples) else ()
    chosen = [_fit_ranker(fits, name, examples, evidences, seed) for name in ranked]
    for at, (example, evidence) in enumerate(zip(examples, evidences, strict=True)):
        entries, posts = [records[at] for records in chosen] or ([], [])
        clues, wording, table = read(example)
        memberships = Membership(entries, evidence), Membership(posts, evidence)
        in_doubt = np.zeros(len(example.targets))
        in_doubt[np.array(Pool(clues, wording, beliefs[at], table).write(*memberships))] = 1
        lines.add(table, example.targets, example.weights * in_doubt, example.fold)
    lines.fit(fits, "second", SECOND, SCRIPT_COLUMNS)


def _fit_ranker(
    fits: list[Arrays], name: str, examples: Sequence[Example], seen: Sequence[Evidence], seed: int
) -> list[list[Candidate]]:
    """Fit the trees of "entries" or "posts", and return what they choose on sites not seen."""
    pages = []
    sketches, details = Learner(seed), Learner(seed)
    for example, evidence in zip(examples, seen, strict=True):
        proposals, labels = evidence.proposals, example.records
        groups = list((proposals.links if name == "entries" else proposals.texts).values())
        judge = labels.entry_targets if name == "entries" else labels.post_targets
        count = sum(mark.blocks[0].line >= 0 for mark in getattr(labels, name) or ())
        weight = example.weight / max(count, FEWEST) * (1 if count else OTHER_PAGE)
        pages.append((example, evidence, groups, judge, weight))
        targets = np.array([np.mean(judge(example.page, group)) for group in groups])
        sizes = np.array([len(group) for group in groups])
        # A missed group is lost for good, and a wrong one only costs time.
        weights = weight * np.where(targets > 0, 4 * sizes, sizes**0.5) * (targets >= 0)
        sketches.add(evidence.of_groups(groups), np.maximum(targets, 0), weights, example.fold)
    forests = sketches.fit(fits, f"{name}.groups", GROUPS)
    likely = []
    for example, evidence, groups, judge, weight in pages:
        members, table = likely_members(forests[example.fold], evidence, groups)
        likely.append((members, table))
        known = np.array(judge(example.page, members))
        details.add(table, np.maximum(known, 0), weight * (known != UNKNOWN), example.fold)
    forests = details.fit(fits, f"{name}.members", MEMBERS)
    return [
        choose(forests[example.fold], members, table, len(example.page.lines))
        for example, (members, table) in zip(examples, likely, strict=True)
    ]


def fit_kinds(fits: list[Arrays], examples: Sequence[Example], seed: int) -> None:
    """Each kind against all others, from what the models make of sites that they never saw."""
    models = unfinished(fits)
    figures = [Assessment(example.page, models[example.fold]).figures for example in examples]
    for kind in KINDS:
        pages = Learner(seed)
        for example, table in zip(examples, figures, strict=True):
            is_kind = np.array([public_kind(example.kind) == kind], float)
            sureness = SURE_KIND if example.records.entries or example.records.posts else 1
            pages.add(table, is_kind, np.array([example.weight * sureness]), example.fold)
        pages.fit(fits, kind, KIND)


def unfinished(fits: list[Arrays]) -> list[Model]:
    return [Model(arrays, {"confidence": [], "ranking": {}}) for arrays in fits]
