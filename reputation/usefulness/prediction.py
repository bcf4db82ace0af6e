"""For every tag: how likely it is to be useful, why, and how soon staff should review it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import entr
from scipy.stats import beta

from reputation.usefulness import reasons
from reputation.usefulness.folds import shortage
from reputation.usefulness.index import UNREVIEWED, Array, Columns, Index
from reputation.usefulness.model import Blend, Features, Model
from reputation.usefulness.records import Collection
from validation.tables import Table, figure

THRESHOLDS = (0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.92, 0.94, 0.95, 0.96, 0.97, 0.98, 0.99)
CONFIDENCE = 0.9  # Of the lower bound on a precision.
CHUNK = 50_000  # Rows explained at once, to bound memory.


class Prediction(NamedTuple):
    artwork: Hashable
    tag: str  # In lower case, with single spaces.
    probability: float  # That it is useful. For a reviewed tag, from a model that never saw its verdict.
    useful: bool  # The call at the threshold that best finds the tags that are not useful.
    reasons: tuple[str, ...]
    priority: float  # From 0 to 1; review the highest first. 0 once reviewed.


@dataclass(frozen=True)
class Cutoff:
    """What accepting every tag at or above a probability would do, measured out of fold."""

    threshold: float
    reviewed: int
    precision: float
    at_least: float  # The precision's lower confidence bound (Clopper and Pearson).
    unreviewed: int  # How many tags it would accept.


@dataclass(frozen=True)
class Forecast:
    predictions: Sequence[Prediction] = field(default=(), repr=False)
    cutoffs: Sequence[Cutoff] = ()
    note: str = ""  # Why nothing is predicted.

    def table(self) -> Table:
        return Table(
            "Precision of accepting tags in bulk",
            ("Probability from", "Reviewed tags", "Useful", "At least", "Would accept"),
            [
                (
                    figure(each.threshold),
                    str(each.reviewed),
                    figure(100 * each.precision, 1, "%"),
                    figure(100 * each.at_least, 1, "%"),
                    str(each.unreviewed),
                )
                for each in self.cutoffs
            ],
            self.note or f"Measured on held-out reviews. “At least” holds with {CONFIDENCE:.0%} confidence.",
        )


def predict(collection: Collection, folder: Path, seed: int = 0) -> Forecast:
    """Train on the reviewed tags and predict for all. WordNet is kept below `folder`."""
    if reason := shortage(np.array(list(collection.verdicts.values()), int)):  # Spares loading WordNet.
        return Forecast(note=reason)
    index = Index(collection, folder)
    if reason := shortage(index.verdict):
        return Forecast(note=reason)
    reviewed, waiting = (
        np.flatnonzero(index.verdict != UNREVIEWED),
        np.flatnonzero(index.verdict == UNREVIEWED),
    )
    model = Model(Features(index), reviewed, seed)
    probability, priority = np.empty(len(index)), np.zeros(len(index))
    probability[reviewed] = model.out_of_fold
    why: dict[int, tuple[str, ...]] = {}
    for member in model.members:
        why |= _explain(model.features, [member.blend], member.held_out, member.history)
    if len(waiting):
        probability[waiting] = model.probability(waiting)
        priority[waiting] = review_priority(probability[waiting], index.word_numbers("key")[waiting])
        why |= _explain(model.features, [member.blend for member in model.members], waiting, model.history)
    predictions = [
        Prediction(*pair, p, p >= model.threshold, why[row], urgency)
        for row, (pair, p, urgency) in enumerate(
            zip(index.pairs, probability.tolist(), priority.tolist(), strict=True)
        )
    ]
    return Forecast(predictions, _cutoffs(model, probability[waiting]))


def review_priority(probability: Array, variant: Array) -> Array:
    """Half the chance that the tag is bad, and half what its verdict would teach: its entropy in bits.

    The nth copy of a tag in the queue teaches less than the first, so its entropy is divided by √n.
    """
    entropy = (entr(probability) + entr(1 - probability)) / np.log(2)
    order = np.lexsort((-entropy, variant))
    copy = np.empty(len(order))
    copy[order] = 1 + np.arange(len(order)) - np.searchsorted(variant[order], variant[order])
    return np.asarray((1 - probability + entropy / np.sqrt(copy)) / 2)


def _explain(
    features: Features, blends: Sequence[Blend], rows: Array, history: Columns
) -> dict[int, tuple[str, ...]]:
    columns = features.fixed | history
    groups, why = reasons.membership(list(columns)), dict[int, tuple[str, ...]]()
    for start in range(0, len(rows), CHUNK):
        chunk = rows[start : start + CHUNK]
        x = features.matrix(chunk, history)
        moved = np.mean([blend.contributions(x, groups) for blend in blends], axis=0)
        why.update(zip(chunk.tolist(), reasons.explain(columns, chunk, moved), strict=True))
    return why


def _cutoffs(model: Model, waiting: Array) -> list[Cutoff]:
    cutoffs = []
    for threshold in THRESHOLDS:
        above = model.useful[model.out_of_fold >= threshold]
        if n := len(above):
            right = int(above.sum())
            bound = float(beta.ppf(1 - CONFIDENCE, right, n - right + 1)) if right else 0.0
            cutoffs.append(Cutoff(threshold, n, right / n, bound, int((waiting >= threshold).sum())))
    return cutoffs
