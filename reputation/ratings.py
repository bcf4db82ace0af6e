"""A player's rating: the percentage of training and control items that they got right."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import comb
from typing import NamedTuple

from reputation.points import TRAINING_POINTS, credit

WINDOW = 20  # Only the latest answers count, so a poor start can be made good and a later lapse shows.
HONEST_ACCURACY = 0.75
CONTROL_RISK = 0.001


class GoldAnswer(NamedTuple):
    right: bool
    control: bool = False
    repeat: bool = False  # The player had been shown this item's answer before.
    at: float | None = None


class Rating(NamedTuple):
    percent: float | None
    answers: int
    counts: dict[str, int]


def rate(answers: Sequence[GoldAnswer], window: int = WINDOW) -> Rating:
    counts: Counter[str] = Counter()
    for answer in answers:
        if answer.repeat:
            continue
        counts["right" if answer.right else "wrong"] += 1
        if answer.control:
            counts["control_right" if answer.right else "control_wrong"] += 1
        elif answer.right:
            credit(counts, TRAINING_POINTS, answer.at)
    latest = answers[-window:]
    percent = 100 * sum(answer.right for answer in latest) / len(latest) if latest else None
    return Rating(percent, len(answers), dict(counts))


def failed_controls(counts: Mapping[str, int], min_rating: float) -> str:
    """Why a player's control answers are too poor to be bad luck, or nothing if they are not."""
    right = counts.get("control_right", 0)
    total = right + counts.get("control_wrong", 0)
    if not total or 100 * right / total >= min_rating:
        return ""
    # Past a few hundred answers the share alone is proof, and the sum would overflow.
    by_chance = (
        total <= 500
        and sum(
            comb(total, k) * HONEST_ACCURACY**k * (1 - HONEST_ACCURACY) ** (total - k)
            for k in range(right + 1)
        )
        >= CONTROL_RISK
    )
    return "" if by_chance else f"Only {right} of {total} hidden control items were right."
