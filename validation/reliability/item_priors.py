"""What the crowd's own answers teach about items. Each prior starts from what the kind suggests."""

import numpy as np
from scipy.sparse import csr_array

from validation.reliability import terms
from validation.reliability.observations import NO_CUE, Observations
from validation.reliability.skills import Floats

MIN_ITEMS = 4  # A rarer feature would mostly hand an item's own answers back to it.
RIDGE = 3.0
CUE_WEIGHT = 30.0  # How many answers the kind's own figures are worth.


class ClassPrior:
    """P(class | item) is the kind's prior times exp(the sum of the item's feature weights)."""

    def __init__(self, seen: Observations, rare: int, voice: Floats) -> None:
        bases = np.array([terms.log_classes(dict(each), seen.classes, rare) for each in seen.priors])
        self.base = self.scores = bases[seen.prior].T.copy()
        kept = np.flatnonzero(np.bincount(seen.feature) >= MIN_ITEMS)
        self.names = [seen.features[number] for number in kept]
        self.has = csr_array(
            (np.ones(len(seen.feature)), (seen.feature_item, seen.feature)),
            shape=(len(seen.prior), len(seen.features)),
        )[:, kept]
        self.teaches = csr_array(self.has.T * voice)
        self.overlap = self.has.sum(axis=1)
        self.weights = np.zeros((len(kept), len(seen.classes)))

    def learn(self, classes: Floats) -> None:
        """One damped Newton step of a ridge-penalised softmax regression on the expected classes."""
        predicted = np.exp(self.scores)
        predicted /= predicted.sum(axis=0)
        gradient = self.teaches @ (classes - predicted).T - RIDGE * self.weights
        curvature = self.teaches @ (predicted * self.overlap).T + RIDGE
        self.weights += np.clip(gradient / curvature, -1, 1)
        self.scores = self.base + (self.has @ self.weights).T

    def learned(self) -> dict[str, list[float]]:
        return dict(zip(self.names, self.weights.tolist(), strict=True))


class CuePrior:
    """How often each cue marks a right answer, and a wrong one, within its family."""

    def __init__(self, seen: Observations, voice: Floats) -> None:
        self.names = [f"{cue.family}/{cue.name}" for cue in seen.cues]
        self.family = np.unique([cue.family for cue in seen.cues], return_inverse=True)[1]
        self.base = np.array([[cue.if_right for cue in seen.cues], [cue.if_wrong for cue in seen.cues]])
        self.rates = self.base.copy()
        self.open = seen.cue != NO_CUE
        self.cue, self.size = seen.cue[self.open], seen.cue_size[self.open]
        self.voice = voice[seen.item[self.open]]

    def shares(self) -> Floats:
        """By interpretation, its share of its class among right answers and among wrong ones."""
        shares = np.ones((2, len(self.open)))
        shares[:, self.open] = self.rates[:, self.cue] / self.size
        return shares

    def learn(self, true: Floats) -> None:
        for row, weight in enumerate((true[self.open], 1 - true[self.open])):
            counts = np.bincount(self.cue, weight * self.voice, len(self.names))
            totals = np.bincount(self.family, counts)[self.family]
            self.rates[row] = (counts + CUE_WEIGHT * self.base[row]) / (totals + CUE_WEIGHT)

    def learned(self) -> dict[str, list[float]]:
        return dict(zip(self.names, self.rates.T.tolist(), strict=True))
