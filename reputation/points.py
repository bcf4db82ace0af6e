"""Points, as in Phrase Detectives: for training, and for agreeing with others. Nothing takes any away."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from math import isqrt

from validation.evidence import Decision
from validation.policy import Policy
from validation.scoring import Counted

TRAINING_POINTS = 2  # For a right answer at the first attempt.
MATCH_POINTS = 2  # To both players, each time two of them say the same.
ADAPTIVE_MATCH_POINTS = 10  # Most items then close at two players, so there is one to match, not five.
LEVEL_STEP = 10


def match_points(policy: Policy) -> int:
    return ADAPTIVE_MATCH_POINTS if policy.adaptive else MATCH_POINTS


def awards(counted: Counted, match: int = MATCH_POINTS) -> Iterator[tuple[int, float | None, int]]:
    """(player, when, points) for one item. The later of two agreeing decisions pays both players.

    Annotators match annotators, validators match validators who voted alike, and an agreeing validator
    pays the annotators. Being disagreed with costs nothing.
    """
    camps: dict[tuple[str, bool, bool], list[Decision]] = defaultdict(list)
    for decision in (*counted.annotations, *counted.validations):
        earlier = camps[decision.answer, decision.validation, decision.agree]
        if earlier:
            yield decision.player, decision.at, match * len(earlier)
        proposers = camps[decision.answer, False, True] if decision.validation and decision.agree else ()
        for other in (*earlier, *proposers):
            yield other.player, decision.at, match
        earlier.append(decision)


def points_of(counted: Counted, player: int, policy: Policy) -> int:
    return sum(points for who, _, points in awards(counted, match_points(policy)) if who == player)


@lru_cache(maxsize=4096)
def _week_of_day(day: int) -> str:
    return datetime.fromtimestamp(day * 86_400, UTC).strftime("%G-W%V")


def week_of(at: float) -> str:
    return _week_of_day(int(at // 86_400))


def credit(counts: Counter[str], points: int, at: float | None) -> None:
    counts["points"] += points
    if at is not None:
        counts[f"week:{week_of(at)}"] += points


def level(points: int) -> int:
    """Level n starts at `level_start(n)` points, so each takes longer than the last."""
    return 1 + isqrt(max(points, 0) // LEVEL_STEP)


def level_start(number: int) -> int:
    return LEVEL_STEP * (number - 1) ** 2


def streak(days: Sequence[int], today: int) -> int:
    """How many days in a row were played, up to today or yesterday."""
    played = set(days)
    last = today if today in played else today - 1
    length = 0
    while last - length in played:
        length += 1
    return length
