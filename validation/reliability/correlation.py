"""How much less than independent witnesses this crowd's players are worth."""

import numpy as np

from validation.reliability.observations import ANNOTATION, Observations
from validation.reliability.skills import Floats
from validation.reliability.terms import MAX_DISCOUNT

MIN_DISCOUNT = 0.02
HIDDEN = 2.5  # Items that mislead most of a crowd look easy, so the correlation that shows is too low.
PRIOR_ITEMS = 60  # Until it has so many items with three annotations, a crowd is mostly assumed the worst.
_PRIOR_DECISIONS = 5


def discount(seen: Observations, true: Floats) -> float:
    """From the correlation between two players' being right on one item, given P(true) by interpretation.

    With eⱼ = (j is right) − (j's usual accuracy), it is Σ eⱼeₖ / Σ σⱼσₖ over the pairs on each item, in
    expectation over the truth. For independent players that is 0 under any stopping rule.
    """
    annotates = seen.mode == ANNOTATION
    who, what = seen.player[annotates], seen.interpretation[annotates]
    item, right = seen.item[what], true[what]
    usual = (np.bincount(who, right) + _PRIOR_DECISIONS * right.mean()) / (
        np.bincount(who) + _PRIOR_DECISIONS
    )
    usual = usual[who]
    variance = np.maximum(usual * (1 - usual), 0)
    expected, found = np.bincount(item, usual), np.bincount(item, right)
    squared_sums = true @ np.bincount(what, minlength=len(true)) ** 2 + expected @ (expected - 2 * found)
    squares = (right * (1 - 2 * usual) + usual**2).sum()
    scale = (np.bincount(item, np.sqrt(variance)) ** 2).sum() - variance.sum()
    measured = HIDDEN * (squared_sums - squares) / max(scale, 1e-9)
    telling = np.count_nonzero(np.bincount(item) > 2)
    blend = (telling * measured + PRIOR_ITEMS * MAX_DISCOUNT) / (telling + PRIOR_ITEMS)
    return float(np.clip(blend, MIN_DISCOUNT, MAX_DISCOUNT))
