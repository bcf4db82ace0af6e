"""What a policy would have made of a project's recorded decisions, and the curve of quality against cost."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, log
from sys import maxsize

import numpy as np

from annotation.kinds.base import Kind
from reputation.gate import ProfileGate
from validation import stopping
from validation.evidence import Evidence, Need, Outcome, State
from validation.judge import Judge
from validation.policy import PRESETS, Policy, Scoring
from validation.replay import Game, Replayed, replay
from validation.scoring import counted

Answers = Sequence[Collection[str]]  # By item; empty where there is none.

GOLD = "gold"
ALL_DECISIONS = "the answer from all decisions"
FIRST_TWO = "first two to agree"
CONFIDENCES = (0.8, 0.9, 0.93, Policy().confidence, 0.98, 0.99)
BINS = 10


@dataclass(frozen=True)
class Summary:
    """Means over the items that have a reference answer. Quality and noise are None if no item has one."""

    reference: str  # What quality is agreement with: GOLD or ALL_DECISIONS.
    items: int
    quality: float | None  # Percent. A k-way tie that includes the reference earns 1/k.
    noise: float | None  # Wrong interpretations.
    cost: float  # Decisions taken.
    speed_mean: float | None  # Seconds. None if no decision was timed.
    speed_median: float | None
    calibration_error: float | None


@dataclass(frozen=True)
class WhatIf:
    summary: Summary
    results: list[Replayed]  # By item.


@dataclass(frozen=True)
class Point:
    name: str  # A preset's, or FIRST_TWO.
    confidence: float | None  # The dial, on the points of the adaptive curve.
    summary: Summary


def what_if(
    items: Sequence[Evidence],
    kind: Kind,
    labels: Sequence[str],
    policy: Policy,
    gold: Answers | None = None,
    seed: int = 0,
) -> WhatIf:
    """Replay one policy. Gold only scores the results."""
    results = replay(items, policy, kind, labels, ProfileGate(policy, kind), seed)
    return WhatIf(
        summarise(results, kind, *_reference(items, kind, labels, gold, policy.min_seconds)), results
    )


def curve(
    items: Sequence[Evidence],
    kind: Kind,
    labels: Sequence[str],
    gold: Answers | None = None,
    seed: int = 0,
    confidences: Sequence[float] = CONFIDENCES,
    min_seconds: float | None = None,
) -> Iterator[Point]:
    """The fixed presets, "first two to agree" and the adaptive preset. Each point takes one replay.

    A project's own `min_seconds` stands in every policy.
    """
    reference = _reference(
        items, kind, labels, gold, Policy.min_seconds if min_seconds is None else min_seconds
    )
    judges = [(name, Judge(policy, kind, labels)) for name, policy in PRESETS.items() if not policy.adaptive]
    if not kind.many_answers:
        judges.append((FIRST_TWO, FirstTwo(Policy(scoring=Scoring.ANNOTATIONS), kind, labels)))
        for confidence in confidences:
            judges.append(
                ("adaptive", Judge(replace(PRESETS["adaptive"], confidence=confidence), kind, labels))
            )
    for name, judge in judges:
        if min_seconds is not None:
            judge = replace(judge, policy=replace(judge.policy, min_seconds=min_seconds))
        results = Game(items, judge, ProfileGate(judge.policy, kind)).play(seed)
        dial = judge.policy.confidence if judge.policy.adaptive else None
        yield Point(name, dial, summarise(results, kind, *reference))


class FirstTwo(Judge):
    """The simplest adaptive rule, which the model has to beat: stop when two players give one answer."""

    def __call__(self, evidence: Evidence) -> Outcome:
        outcome = stopping.one_answer(counted(evidence.decisions, self.policy, self.kind), self.policy)
        if any(each.annotations >= 2 for each in outcome.tallies.values()):
            return outcome._replace(need=Need(), state=State.CLOSED)
        return outcome


def _reference(
    items: Sequence[Evidence], kind: Kind, labels: Sequence[str], gold: Answers | None, min_seconds: float
) -> tuple[Answers, str]:
    if gold is not None and any(gold):
        return gold, GOLD
    # The paper's A+Va−Vd with no quota. The model's own answer would flatter the adaptive preset.
    judge = Judge(Policy(quota=maxsize, validations=maxsize, min_seconds=min_seconds), kind, labels)
    return [judge(evidence).answers for evidence in items], ALL_DECISIONS


def summarise(results: Sequence[Replayed], kind: Kind, answers: Answers, reference: str = GOLD) -> Summary:
    scored = [(result, set(right)) for result, right in zip(results, answers, strict=True) if right]
    costed = [result for result, _ in scored] or results
    cost = sum(result.decisions for result in costed) / max(len(costed), 1)
    seconds = np.array([result.seconds for result in costed])
    mean, median = (float(seconds.mean()), float(np.median(seconds))) if seconds.any() else (None, None)
    if not scored:
        return Summary(reference, 0, None, None, cost, mean, median, None)
    credit = [_credit(result.outcome.answers, right, kind) for result, right in scored]
    noise = sum(len(result.outcome.tallies.keys() - right) for result, right in scored) / len(scored)
    confidence = [result.outcome.confidence for result in costed]
    error = None if kind.many_answers else calibration_error(confidence, credit)
    return Summary(reference, len(scored), 100 * sum(credit) / len(scored), noise, cost, mean, median, error)


def _credit(answers: Sequence[str], right: set[str], kind: Kind) -> float:
    """With many true answers, the F1 of the accepted ones."""
    shared = len(right.intersection(answers))
    return 2 * shared / (len(answers) + len(right)) if kind.many_answers else shared / max(len(answers), 1)


def calibration_error(confidence: Sequence[float], credit: Sequence[float]) -> float:
    """The expected calibration error: |confidence − accuracy| in ten equal bins, weighted by their items."""
    claimed = np.array(confidence)
    bins = np.minimum((claimed * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, claimed - np.array(credit))).sum() / len(claimed))


def annotations_needed(rating: float, confidence: float = 0.99) -> int:
    """How many players with this rating, in percent, it takes before the right answer is among theirs.

    The least n with 1 − (1 − rating)ⁿ ≥ confidence (Chamberlain, Kruschwitz and Poesio 2018, section 2).
    """
    if not (0 < rating <= 100 and 0 < confidence < 1):
        raise ValueError("The rating must be above 0 and at most 100, and the confidence between 0 and 1.")
    return 1 if rating == 100 else max(1, ceil(log(1 - confidence) / log(1 - rating / 100) - 1e-9))
