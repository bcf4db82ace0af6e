"""Agreement, Cohen's kappa and the z-test, over weighted pairs of labels."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from math import erfc, sqrt

Pairs = Mapping[tuple[Hashable, Hashable], float]


def agreement(pairs: Pairs) -> float:
    """The share of the weight on which both sides give the same label."""
    return sum(weight for (one, other), weight in pairs.items() if one == other) / sum(pairs.values())


def kappa(pairs: Pairs) -> float | None:
    """κ = (observed − chance) / (1 − chance), after Cohen (1960). Undefined if there is only one label."""
    first: dict[Hashable, float] = defaultdict(float)
    second: dict[Hashable, float] = defaultdict(float)
    for (one, other), weight in pairs.items():
        first[one] += weight
        second[other] += weight
    if len(first.keys() | second.keys()) < 2:
        return None
    chance = sum(weight * second[label] for label, weight in first.items()) / sum(pairs.values()) ** 2
    return (agreement(pairs) - chance) / (1 - chance)


def z_test(first: float, second: float, n: int) -> tuple[float, float]:
    """z and the two-sided p for two proportions, each of n items, with their variance pooled."""
    pooled = (first + second) / 2
    variance = 2 * pooled * (1 - pooled) / n
    z = (first - second) / sqrt(variance) if variance > 0 else 0.0
    return z, erfc(abs(z) / sqrt(2))
