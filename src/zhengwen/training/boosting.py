"""Fits boosted trees with LightGBM, and flattens them into the product's arrays."""

from __future__ import annotations

import os
from array import array
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import lightgbm
import numpy as np

from zhengwen.methods.learned.forest import Forest
from zhengwen.methods.learned.model import Arrays
from zhengwen.methods.learned.table import Table
from zhengwen.training.corpus import FITS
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
# A row lighter than this is drawn by chance, and weighs this much when it is.
LIGHTEST = 0.005


class Learner:
    """Samples the rows of many tables, each with a target, a weight and a fold, and fits trees."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = np.random.default_rng(seed)
        self.parts: list[tuple[Vector, ...]] = []

    def add(self, table: Table, targets: Vector, weights: Vector, fold: int) -> None:
        drawn = self.random.random(len(weights)) * LIGHTEST < weights
        cells = np.frombuffer(table.store, np.float32)[:-1].reshape(-1, table.width)
        folds = np.full(drawn.sum(), fold)
        self.parts.append(
            (cells[drawn], targets[drawn], np.maximum(weights[drawn], LIGHTEST), folds)
        )

    def fit(
        self, fits: list[Arrays], name: str, settings: dict[str, Any], hidden: Sequence[int] = ()
    ) -> list[Forest]:
        """Use up the rows, and add trees of this name to each fit. They see no `hidden` column."""
        features, targets, weights, folds = map(np.concatenate, zip(*self.parts, strict=True))
        self.parts.clear()
        features[:, list(hidden)] = 0
        settings = SHARED | settings | {"seed": self.seed}
        whole = lightgbm.Dataset(features, targets, weight=weights, params=settings)
        subsets = [whole.subset(np.flatnonzero(folds != out).tolist()).construct() for out in FITS]
        # A thread for each fit, since LightGBM's own threads crawl on a busy machine.
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            boosters = pool.map(lambda subset: lightgbm.train(settings, subset), subsets)
            forests = [flatten(booster.dump_model(), settings["max_depth"]) for booster in boosters]
        for arrays, trees in zip(fits, forests, strict=True):
            arrays |= {f"{name}.{part}": values for part, values in trees.items()}
        return [Forest(trees, features.shape[1]) for trees in forests]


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
