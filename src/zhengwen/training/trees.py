"""Fits the two rounds of trees that score lines, and between them the rankers of records."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from zhengwen.methods.bearings import Bearings
from zhengwen.methods.learned.features import SCRIPT_COLUMNS, WIDTH, write_features
from zhengwen.methods.learned.forest import Forest
from zhengwen.methods.learned.model import Arrays
from zhengwen.methods.learned.pooling import Pool
from zhengwen.methods.learned.records.candidates import Candidate, Proposals
from zhengwen.methods.learned.records.features import Evidence
from zhengwen.methods.learned.records.ranking import Membership
from zhengwen.methods.learned.table import Table
from zhengwen.methods.learned.words import Wording, Words
from zhengwen.training.boosting import Rows, boost
from zhengwen.training.examples import Example
from zhengwen.training.rankers import fit_ranker, has_enough_records, named

FIRST = {"num_iterations": 80, "learning_rate": 0.14, "max_depth": 6}
SECOND = {"num_iterations": 220, "learning_rate": 0.085, "max_depth": 7, "feature_fraction": 0.45}
SECOND["extra_trees"] = True  # thresholds drawn by chance follow the labels' noise less


def fit_trees(examples: Sequence[Example], words: list[Arrays], seed: int) -> list[Arrays]:
    """Each step learns from what the earlier models say of sites that they never saw."""
    readers = [Words(arrays["words.pairs"], arrays["words.kinds"]) for arrays in words]

    def read(example: Example) -> tuple[Bearings, Wording, Table]:
        """Tables are written again for each step, since all of them at once take gigabytes."""
        bearings, table = Bearings(example.page), Table(len(example.page.lines), WIDTH)
        wording = Wording(readers[example.fold], bearings)
        write_features(bearings, wording, table)
        return bearings, wording, table

    rows = Rows(seed)
    for example in examples:
        rows.add(read(example)[2], example.targets, example.weights, example.fold)
    first = boost(rows, FIRST, seed, SCRIPT_COLUMNS)
    fits = [named("first", arrays) for arrays in first]
    forests = [Forest(arrays, WIDTH) for arrays in first]
    beliefs, evidences = [], []
    for example in examples:
        bearings, wording, table = read(example)
        beliefs.append(forests[example.fold].chances(table))
        evidences.append(Evidence(Proposals(example.page), bearings, wording, beliefs[-1]))
    chosen: dict[str, list[list[Candidate]]] = {}
    for name in ("entries", "posts") if has_enough_records(examples) else ():
        rankers, chosen[name] = fit_ranker(name, examples, evidences, seed)
        fits = [arrays | more for arrays, more in zip(fits, rankers, strict=True)]
    for at, (example, evidence) in enumerate(zip(examples, evidences, strict=True)):
        entries, posts = [records[at] for records in chosen.values()] or ([], [])
        bearings, wording, table = read(example)
        memberships = Membership(entries, evidence), Membership(posts, evidence)
        in_doubt = np.zeros(len(example.targets))
        in_doubt[np.array(Pool(bearings, wording, beliefs[at], table).write(*memberships))] = 1
        rows.add(table, example.targets, example.weights * in_doubt, example.fold)
    second = boost(rows, SECOND, seed, SCRIPT_COLUMNS)
    return [arrays | named("second", more) for arrays, more in zip(fits, second, strict=True)]
