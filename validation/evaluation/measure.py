"""Quality, noise, cost and speed (section 3.2) of the decisions that a rule counts."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from validation.evaluation.statistics import agreement, kappa
from validation.evidence import Decision, Evidence
from validation.policy import Policy, Scoring
from validation.scoring import leaders, tally

JSON_FIELDS = ("rule", "items", "agreement", "kappa", "noise", "cost", "speed_mean", "speed_median")
ACCEPT_SCORE = Policy().accept_score


@dataclass(frozen=True, slots=True)
class GoldItem:
    """An item with no gold is not scored, but its annotations still count toward spam profiles."""

    evidence: Evidence
    gold: Collection[str] = ()
    experts: Mapping[str, str] = field(default_factory=dict)  # Each expert's favoured answer.
    rejected: Collection[str] = ()  # Where an item has many true answers: those reviewed as wrong.


@dataclass(frozen=True)
class RuleResult:
    """Noise, cost and speed are per item. Speed is None if no decision was timed."""

    rule: str
    items: int
    agreement: float  # Percent.
    kappa: float | None
    noise: float
    noise_sd: float
    cost: float
    cost_sd: float
    speed_mean: float | None
    speed_median: float | None
    speed_sd: float | None
    work: float  # The cost, plus what the rule had to collect and then ignored: disagreements and spam.

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in JSON_FIELDS}


class Measure(NamedTuple):
    """One item under one rule."""

    pairs: list[tuple[tuple[Hashable, Hashable], float]]  # (crowd, gold) with weights that sum to 1.
    noise: int
    cost: int
    seconds: float


def measure(decisions: Sequence[Decision], item: GoldItem, many_answers: bool) -> Measure:
    # The rule has already left out the validations that it does not score.
    tallies = tally(decisions, Scoring.FULL)
    gold, labels = item.gold, list[tuple[Hashable, Hashable]]()
    if many_answers:
        for answer in (*gold, *item.rejected):
            labels.append((answer in tallies and tallies[answer].score >= ACCEPT_SCORE, answer in gold))
        noise = sum(answer in tallies for answer in item.rejected)
    else:
        for best in leaders(tallies) or (None,):
            labels.append((best, best if best in gold else min(gold)))
        noise = len(tallies.keys() - gold)
    seconds = sum([each.seconds for each in decisions if each.seconds])
    return Measure([(pair, 1 / len(labels)) for pair in labels], noise, len(decisions), seconds)


class Totals:
    """The measures of one rule, gathered item by item."""

    def __init__(self) -> None:
        self.pairs: dict[tuple[Hashable, Hashable], float] = defaultdict(float)
        self.values: list[float] = []

    def add(self, each: Measure, work: int = 0) -> None:
        for pair, weight in each.pairs:
            self.pairs[pair] += weight
        self.values += (each.noise, each.cost, each.seconds, work)

    def result(self, rule: str) -> RuleResult:
        noise, cost, seconds, work = np.array(self.values, dtype=float).reshape(-1, 4).T
        timed = seconds.any()
        return RuleResult(
            rule,
            len(cost),
            100 * agreement(self.pairs),
            kappa(self.pairs),
            float(noise.mean()),
            deviation(noise),
            float(cost.mean()),
            deviation(cost),
            float(seconds.mean()) if timed else None,
            float(np.median(seconds)) if timed else None,
            deviation(seconds) if timed else None,
            float(work.mean()),
        )


def deviation(values: np.ndarray) -> float:
    return float(values.std(ddof=1)) if len(values) > 1 else 0.0
