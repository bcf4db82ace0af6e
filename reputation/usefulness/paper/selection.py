"""Correlation-based feature selection (Hall 1998): features that predict the value and not each other."""

import heapq
from collections.abc import Mapping
from math import log2, sqrt

import numpy as np
from scipy.special import entr

from reputation.questionnaire import Scale
from reputation.usefulness.index import Array
from reputation.usefulness.paper.learners import columns_of
from reputation.usefulness.paper.variables import Variable

PATIENCE = 5  # The search stops after so many expansions that bring no better subset.


def select(variables: Mapping[str, Variable], value: Variable) -> tuple[str, ...]:
    """The subset of best merit. It is empty if no feature says anything about the value."""
    usable = {name: each for name, each in variables.items() if each.usable}
    if not (usable and value.usable):
        return ()
    if value.scale == Scale.INTERVAL:
        correlations = _pearsons([*usable.values(), value])
    else:
        codes = [_discrete(each, value.values) for each in (*usable.values(), value)]
        correlations = np.array([[symmetric_uncertainty(one, other) for other in codes] for one in codes])
    chosen = best_first(correlations[-1, :-1], correlations[:-1, :-1])
    return tuple(name for n, name in enumerate(usable) if n in chosen)


def merit(subset: tuple[int, ...], relevance: Array, redundancy: Array) -> float:
    """k·r_cf / √(k + k(k − 1)·r_ff), with the mean feature–class and feature–feature correlations."""
    members = list(subset)
    between = redundancy[np.ix_(members, members)]
    return float(relevance[members].sum() / sqrt(len(members) + between.sum() - between.trace()))


def best_first(relevance: Array, redundancy: Array) -> tuple[int, ...]:
    best: tuple[int, ...] = ()
    best_merit, stale, frontier, seen = 0.0, 0, [(0.0, best)], {best}
    while frontier and stale < PATIENCE:
        _, subset = heapq.heappop(frontier)
        stale += 1
        for larger in sorted({tuple(sorted({*subset, n})) for n in range(len(relevance))} - seen):
            seen.add(larger)
            worth = merit(larger, relevance, redundancy)
            heapq.heappush(frontier, (-worth, larger))
            if worth > best_merit + 1e-5:
                best, best_merit, stale = larger, worth, 0
    return best


def _entropy(counts: Array) -> Array:
    """In bits, along the last axis."""
    return np.asarray(entr(counts / counts.sum(axis=-1, keepdims=True)).sum(axis=-1) / np.log(2))


def symmetric_uncertainty(one: Array, other: Array) -> float:
    """2·I(X; Y) / (H(X) + H(Y)), for values numbered from 0."""
    apart = _entropy(np.bincount(one)) + _entropy(np.bincount(other))
    together = _entropy(np.bincount(one * (other.max() + 1) + other))
    return float(2 * (apart - together) / apart) if apart else 0.0


def _discrete(variable: Variable, classes: Array) -> Array:
    """Numbered from 0, with numbers cut into ranges. Missing is a value of its own."""
    values, present = variable.values, variable.present
    if variable.scale in (Scale.ORDINAL, Scale.INTERVAL):
        values = np.searchsorted(cut_points(values[present], classes[present]), values)
    return np.unique(np.where(present, values, -1), return_inverse=True)[1]


def cut_points(values: Array, classes: Array) -> list[float]:
    """Split while the gain in information pays for describing the split (Fayyad and Irani 1993)."""
    levels, level = np.unique(values, return_inverse=True)
    counts = np.column_stack([np.bincount(level, classes == each) for each in np.unique(classes)])

    def split(start: int, stop: int) -> list[float]:
        if stop - start < 2:
            return []
        whole = counts[start:stop].sum(axis=0)
        below = counts[start : stop - 1].cumsum(axis=0)
        above, n = whole - below, whole.sum()
        left = (below.sum(axis=1) * _entropy(below) + above.sum(axis=1) * _entropy(above)) / n
        at = int(left.argmin())
        before, first, second = (
            np.count_nonzero(each) * _entropy(each) for each in (whole, below[at], above[at])
        )
        cost = log2(n - 1) + log2(3 ** int(np.count_nonzero(whole)) - 2) - (before - first - second)
        if _entropy(whole) - left[at] <= cost / n:
            return []
        cut = start + at + 1
        return [*split(start, cut), float(levels[cut - 1] + levels[cut]) / 2, *split(cut, stop)]

    return split(0, len(levels))


def _pearsons(variables: list[Variable]) -> Array:
    """Absolute correlations. A nominal feature is the mean of its categories', weighted by their shares."""
    blocks = [columns_of(each, np.arange(len(each.values))) for each in variables]
    weights = np.zeros((sum(block.shape[1] for block in blocks), len(blocks)))
    start = 0
    for n, block in enumerate(blocks):
        weights[start : start + block.shape[1], n] = block.mean(axis=0) if block.shape[1] > 1 else 1
        start += block.shape[1]
    return np.asarray(weights.T @ np.abs(np.corrcoef(np.hstack(blocks), rowvar=False)) @ weights)
