"""What the crowd's own answers teach about items. Each prior starts from what the kind suggests."""

import numpy as np
from scipy.sparse import csr_array, hstack

from validation.reliability import terms
from validation.reliability.observations import Features, Observations
from validation.reliability.skills import Floats

MIN_ROWS = 4  # A rarer feature would mostly hand an item's own answers back to it.
CLASS_RIDGE = 8.0
CUE_RIDGE = 3.0


def _design(features: Features, rows: int) -> tuple[list[str], csr_array]:
    numbers, names = np.asarray(features.numbers), list(features.names)
    kept = np.flatnonzero(np.bincount(numbers) >= MIN_ROWS)
    has = csr_array((np.ones(len(numbers)), (np.asarray(features.rows), numbers)), shape=(rows, len(names)))
    return [names[number] for number in kept], has[:, kept]


class ClassPrior:
    """P(class | item) is the kind's prior times exp(the sum of the item's feature weights)."""

    def __init__(self, seen: Observations, rare: int, teaches: Floats) -> None:
        bases = np.array([terms.log_classes(dict(each), seen.classes, rare) for each in seen.priors])
        self.base = bases[seen.prior].T.copy()
        self.shift = np.zeros_like(self.base)
        names, has = _design(seen.item_features, len(teaches))
        self.names = [terms.EVERY_ITEM, *names]
        self.has = hstack([csr_array(np.ones((len(teaches), 1))), has], format="csr")
        self.taught = csr_array(self.has.T * teaches)
        self.overlap = self.has.sum(axis=1)
        self.weights = np.zeros((len(self.names), len(seen.classes)))

    def learn(self, classes: Floats) -> None:
        """One step of a ridge-penalised softmax regression: Newton's, damped as features overlap."""
        predicted = np.exp(self.base + self.shift)
        predicted /= predicted.sum(axis=0)
        gradient = self.taught @ (classes - predicted).T - CLASS_RIDGE * self.weights
        curvature = self.taught @ (predicted * self.overlap).T + CLASS_RIDGE
        self.weights += np.clip(gradient / curvature, -1, 1)
        self.shift = (self.has @ self.weights).T.copy()

    def learned(self) -> dict[str, list[float]]:
        return dict(zip(self.names, self.weights.tolist(), strict=True))


class CuePrior:
    """A logistic regression for "this is the very answer", given that its class is right."""

    def __init__(self, seen: Observations, teaches: Floats) -> None:
        self.base, self.shift = np.nan_to_num(seen.cue), np.zeros(len(seen.cue))
        self.names, self.has = _design(seen.cue_features, len(seen.cue))
        self.has_t = self.has.T
        self.overlap = self.has.sum(axis=1)
        self.teaches = teaches[seen.item] * ~np.isnan(seen.cue)
        self.weights = np.zeros(len(self.names))

    def learn(self, true: Floats, class_true: Floats) -> None:
        right, rows = self.teaches * true, self.teaches * class_true
        # Players' precision already holds the overall rate, so it is an offset here and is not kept.
        odds = (right.sum() + 1) / (rows.sum() - right.sum() + 1) * np.exp(self.base + self.shift)
        predicted = odds / (1 + odds)
        gradient = self.has_t @ (right - rows * predicted) - CUE_RIDGE * self.weights
        curvature = self.has_t @ (rows * predicted * (1 - predicted) * self.overlap) + CUE_RIDGE
        self.weights += np.clip(gradient / curvature, -1, 1)
        self.shift = self.has @ self.weights

    def learned(self) -> dict[str, float]:
        return dict(zip(self.names, self.weights.tolist(), strict=True))
