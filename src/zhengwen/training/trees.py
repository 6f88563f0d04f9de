"""Fits the two rounds of boosted trees, and flattens them into the product's arrays."""

from __future__ import annotations

import os
from array import array
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import lightgbm
import numpy as np

from zhengwen.methods.bearings import Bearings
from zhengwen.methods.learned.features import SCRIPT_COLUMNS, WIDTH, write_features
from zhengwen.methods.learned.forest import Forest
from zhengwen.methods.learned.model import Arrays
from zhengwen.methods.learned.pooling import write_pooled
from zhengwen.methods.learned.table import Table
from zhengwen.methods.learned.words import Wording, Words
from zhengwen.training.corpus import FITS
from zhengwen.training.examples import Example
from zhengwen.training.linear import Vector

SHARED: dict[str, Any] = {
    "objective": "cross_entropy",
    "max_bin": 63,
    "feature_fraction": 0.3,
    "num_leaves": 64,
    "lambda_l2": 3.0,
    "min_sum_hessian_in_leaf": 0.3,
    "min_data_in_leaf": 100,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbosity": -1,
}
FIRST = {"num_iterations": 80, "learning_rate": 0.14, "max_depth": 6}
SECOND = {"num_iterations": 220, "learning_rate": 0.085, "max_depth": 7, "feature_fraction": 0.45}
SECOND["extra_trees"] = True  # thresholds drawn by chance follow the labels' noise less
# A row lighter than this is drawn by chance, and weighs this much when it is.
LIGHTEST = 0.005


def fit_trees(examples: Sequence[Example], words: list[Arrays], seed: int) -> list[Arrays]:
    """Each round learns from what the earlier models say of sites that they never saw."""
    random = np.random.default_rng(seed)
    readers = [Words(arrays["words.pairs"], arrays["words.kinds"]) for arrays in words]
    tables, readings = [], []
    for example in examples:
        table = Table(len(example.page.lines), WIDTH)
        bearings = Bearings(example.page)
        wording = Wording(readers[example.fold], bearings)
        write_features(bearings, wording, table)
        readings.append((bearings, wording))
        tables.append(table)
    lines = [np.arange(len(example.targets)) for example in examples]
    first = list(_fit(_draw(examples, tables, lines, random), FIRST | {"seed": seed}))
    forests = [Forest(arrays, WIDTH) for arrays in first]
    for index, (example, table) in enumerate(zip(examples, tables, strict=True)):
        beliefs = array("d", bytes(8 * len(example.targets)))
        forests[example.fold].predict(table, array("i", lines[index].tolist()), beliefs)
        lines[index] = np.array(write_pooled(*readings[index], beliefs, table), int)
    second = _fit(_draw(examples, tables, lines, random), SECOND | {"seed": seed})
    return [
        {f"first.{name}": values for name, values in one.items()}
        | {f"second.{name}": values for name, values in two.items()}
        for one, two in zip(first, second, strict=True)
    ]


def _draw(
    examples: Sequence[Example],
    tables: list[Table],
    lines: list[Vector],
    random: np.random.Generator,
) -> list[Vector]:
    """Features, targets, weights and folds of a sample of the rows."""
    parts = []
    for example, table, open_lines in zip(examples, tables, lines, strict=True):
        drawn = open_lines[random.random(len(open_lines)) * LIGHTEST < example.weights[open_lines]]
        cells = np.frombuffer(table.store, np.float32)[:-1].reshape(-1, WIDTH)
        weights = np.maximum(example.weights[drawn], LIGHTEST)
        folds = np.full(len(drawn), example.fold)
        parts.append((cells[drawn], example.targets[drawn], weights, folds))
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def _fit(sample: list[Vector], settings: dict[str, Any]) -> Iterator[Arrays]:
    features, targets, weights, folds = sample
    features[:, SCRIPT_COLUMNS] = 0
    settings = SHARED | settings
    rows = lightgbm.Dataset(features, targets, weight=weights, params=settings)
    subsets = [rows.subset(np.flatnonzero(folds != out).tolist()).construct() for out in FITS]
    # A thread for each fit, since LightGBM's own threads crawl on a busy machine.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for booster in pool.map(lambda subset: lightgbm.train(settings, subset), subsets):
            yield flatten(booster.dump_model(), settings["max_depth"])


def flatten(dump: dict[str, Any], depth: int) -> Arrays:
    """LightGBM's trees in the layout that `Forest` describes."""
    features, thresholds, values = array("H"), array("f"), array("f")
    for tree in dump["tree_info"]:
        # A leaf above the last level is repeated under splits that change nothing.
        entries: list[dict[str, Any]] = [{}, tree["tree_structure"]]
        for index in range(1, 1 << depth):
            node = entries[index]
            entries += [node.get("left_child", node), node.get("right_child", node)]
        splits, leaves = entries[: 1 << depth], entries[1 << depth :]
        features.extend(node.get("split_feature", 0) for node in splits)
        thresholds.extend(_round_down(node.get("threshold", 0.0)) for node in splits)
        values.extend(node["leaf_value"] for node in leaves)
    return {
        "depth": array("i", [depth]),
        "features": features,
        "thresholds": thresholds,
        "values": values,
    }


def _round_down(threshold: float) -> float:
    """To 32 bits, without moving past any 32-bit feature."""
    single = np.float32(threshold)
    return float(np.nextafter(single, np.float32("-inf")) if float(single) > threshold else single)
