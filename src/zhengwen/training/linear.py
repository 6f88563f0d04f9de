"""Logistic regression with soft targets, for dense or sparse features."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

Vector = NDArray[Any]


def fit_logistic(features: Any, targets: Vector, weights: Vector, penalty: float) -> Vector:
    # Rare and common words learn at one pace when each is scaled by its curvature.
    squares = features.multiply(features) if hasattr(features, "multiply") else features**2
    scale: Vector = 1 / np.sqrt(0.15 * (squares.T @ weights) + penalty)

    def loss(scaled: Vector) -> tuple[float, Vector]:
        coefficients = scaled * scale
        margins = features @ coefficients
        value = (weights * (np.logaddexp(0, margins) - targets * margins)).sum()
        slope = features.T @ (weights * (expit(margins) - targets)) + penalty * coefficients
        return value + penalty * (coefficients**2).sum() / 2, slope * scale

    return least(loss, np.zeros(features.shape[1]), steps=40) * scale


def fit_softmax(features: Any, wanted: Vector, penalty: float) -> Vector:
    """A column of coefficients for each class. `wanted` has each sample's weight in its class."""
    count, weights = wanted.shape[1], wanted.sum(axis=1, keepdims=True)

    def loss(flat: Vector) -> tuple[float, Vector]:
        coefficients = flat.reshape(-1, count)
        logs = log_softmax(features @ coefficients, axis=1)
        slope = features.T @ (weights * np.exp(logs) - wanted) + penalty * coefficients
        return penalty * (flat**2).sum() / 2 - (wanted * logs).sum(), slope.ravel()

    return least(loss, np.zeros(features.shape[1] * count), steps=100).reshape(-1, count)


def least(loss: Callable[[Vector], Any], first: Vector, steps: int, bounds: Any = None) -> Vector:
    """Where `loss`, which returns its value and its slope, is least."""
    options = {"maxiter": steps}
    best = minimize(loss, first, jac=True, bounds=bounds, method="L-BFGS-B", options=options)
    return np.asarray(best.x)
