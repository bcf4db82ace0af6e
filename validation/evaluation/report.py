"""Every figure of the validation paper, for one project."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from annotation.kinds.base import Kind
from validation.evaluation.measure import GoldItem, RuleResult, Totals, deviation, measure
from validation.evaluation.rules import BASELINE, RULES, Filter, Recorded, Rule, paper_filter, spammers
from validation.evaluation.statistics import agreement, kappa, z_test
from validation.policy import Scoring

MOST_ANNOTATORS = 8  # As in Figure 3.
COVERAGE = 0.975  # As in section 4.3.


@dataclass(frozen=True)
class ZTest:
    first: str
    second: str
    difference: float  # Percentage points, first minus second.
    z: float
    p: float


@dataclass(frozen=True)
class CrowdSize:
    annotators: int
    agreement: float  # Percent, by majority of the first so many annotations.
    items: int  # Those that have so many. The others are scored with all that they have.


@dataclass(frozen=True)
class UntilGold:
    """How many annotations it took until a gold answer was proposed, where one was."""

    items: int
    never: int
    mean: float
    sd: float
    enough: int  # The fewest that cover 97.5% of those items.


@dataclass(frozen=True)
class ExpertPair:
    first: str
    second: str
    items: int
    agreement: float  # Percent.
    kappa: float | None


@dataclass(frozen=True)
class Work:
    """Everything that players did on the items with gold, counted by a rule or not."""

    annotations: int = 0
    prompted: int = 0
    agreements: int = 0
    disagreements: int = 0
    seconds: float = 0.0

    @property
    def decisions(self) -> int:
        return self.annotations + self.prompted + self.agreements + self.disagreements


@dataclass(frozen=True)
class Evaluation:
    items: int  # With gold. With none, there are no rules, tests or crowd sizes.
    rules: list[RuleResult]  # Table 2.
    z_tests: list[ZTest]
    crowd_sizes: list[CrowdSize]  # Figure 3.
    until_gold: UntilGold | None  # Section 4.3.
    expert_pairs: list[ExpertPair]  # Section 3.1.
    by_expert: dict[str, RuleResult]  # Table 1: the baseline rule with each expert as the gold.
    work: Work
    spammers: frozenset[int]  # The players whom the filtered rules drop.


def evaluate(items: Iterable[GoldItem], kind: Kind, rules: Sequence[Rule] = RULES) -> Evaluation:
    """Score each rule against the gold. Pass every item of the project, with gold or without."""
    items = list(items)
    dropped = spammers((each for item in items for each in item.evidence.decisions), kind)
    passes = paper_filter(dropped, kind)
    scored = [item for item in items if item.gold or (kind.many_answers and item.rejected)]
    results = _score(scored, kind, rules, passes)
    named = [] if kind.many_answers else [item for item in items if item.experts]
    return Evaluation(
        items=len(scored),
        rules=results,
        z_tests=[_compare(first, second) for first, second in combinations(results, 2)],
        crowd_sizes=_crowd_sizes(scored, kind),
        until_gold=_until_gold(scored, kind),
        expert_pairs=_expert_pairs(named),
        by_expert=_by_expert(named, kind, passes),
        work=_work(scored),
        spammers=dropped,
    )


def _score(items: Sequence[GoldItem], kind: Kind, rules: Sequence[Rule], passes: Filter) -> list[RuleResult]:
    if not items:
        return []
    totals = [Totals() for _ in rules]
    collected = {rule.annotations: Rule(rule.annotations, Scoring.FULL) for rule in rules}
    for item in items:
        recorded = Recorded.of(item.evidence.decisions, kind)
        work = {cut: len(recorded.counted(rule, passes)) for cut, rule in collected.items()}
        previous = None
        for rule, total in zip(rules, totals, strict=True):
            decisions = recorded.counted(rule, passes)
            if decisions != previous:  # Rules often count the very same decisions.
                previous, measured = decisions, measure(decisions, item, kind.many_answers)
            total.add(
                measured, len(decisions) if rule.scoring == Scoring.ANNOTATIONS else work[rule.annotations]
            )
    return [total.result(rule.name) for rule, total in zip(rules, totals, strict=True)]


def _compare(first: RuleResult, second: RuleResult) -> ZTest:
    z, p = z_test(first.agreement / 100, second.agreement / 100, first.items)
    return ZTest(first.rule, second.rule, first.agreement - second.agreement, z, p)


def _crowd_sizes(items: Sequence[GoldItem], kind: Kind) -> list[CrowdSize]:
    credits, reached = [0.0] * MOST_ANNOTATORS, [0] * MOST_ANNOTATORS
    for item in items:
        recorded = Recorded.of(item.evidence.decisions, kind)
        growing = _tag_credits(recorded, item) if kind.many_answers else _majority_credits(recorded, item)
        credit = len(item.rejected) / (len(item.gold) + len(item.rejected)) if kind.many_answers else 0.0
        for n in range(MOST_ANNOTATORS):
            if n < len(growing):
                credit = growing[n]
                reached[n] += 1
            credits[n] += credit
    return [
        CrowdSize(n + 1, 100 * credits[n] / len(items), count) for n, count in enumerate(reached) if count
    ]


def _majority_credits(recorded: Recorded, item: GoldItem) -> list[float]:
    """What the majority earns after each annotation. A running count spares a tally at each step."""
    votes: dict[str, int] = {}
    credits, most, tied, right = [], 0, 0, 0
    for each in recorded.annotations[:MOST_ANNOTATORS]:
        count = votes[each.answer] = votes.get(each.answer, 0) + 1
        if count > most:
            most, tied, right = count, 0, 0
        if count == most:
            tied, right = tied + 1, right + (each.answer in item.gold)
        credits.append(right / tied)
    return credits


def _tag_credits(recorded: Recorded, item: GoldItem) -> list[float]:
    annotators = min(len(set(recorded.places)), MOST_ANNOTATORS)
    measures = (measure(recorded.first(n + 1), item, many_answers=True) for n in range(annotators))
    return [sum(weight for (crowd, gold), weight in each.pairs if crowd == gold) for each in measures]


def _until_gold(items: Sequence[GoldItem], kind: Kind) -> UntilGold | None:
    found = []
    for item in items:
        recorded = Recorded.of(item.evidence.decisions, kind)
        for each, place in zip(recorded.annotations, recorded.places, strict=True):
            if each.answer in item.gold:
                found.append(place + 1)
                break
    if not found:
        return None
    needed = np.array(found)
    enough = int(np.quantile(needed, COVERAGE, method="inverted_cdf"))
    return UntilGold(len(found), len(items) - len(found), float(needed.mean()), deviation(needed), enough)


def _expert_pairs(items: Sequence[GoldItem]) -> list[ExpertPair]:
    shared: dict[tuple[str, str], Counter[tuple[Hashable, Hashable]]] = defaultdict(Counter)
    for item in items:
        for first, second in combinations(sorted(item.experts), 2):
            shared[first, second][item.experts[first], item.experts[second]] += 1
    return [
        ExpertPair(first, second, pairs.total(), 100 * agreement(pairs), kappa(pairs))
        for (first, second), pairs in sorted(shared.items())
    ]


def _by_expert(items: Sequence[GoldItem], kind: Kind, passes: Filter) -> dict[str, RuleResult]:
    theirs = defaultdict(list)
    for item in items:
        for expert, answer in item.experts.items():
            theirs[expert].append(replace(item, gold=(answer,)))
    return {expert: _score(theirs[expert], kind, [BASELINE], passes)[0] for expert in sorted(theirs)}


def _work(items: Sequence[GoldItem]) -> Work:
    decisions = [each for item in items for each in item.evidence.decisions]
    modes = Counter(
        ("agreements" if each.agree else "disagreements")
        if each.validation
        else ("prompted" if each.prompted else "annotations")
        for each in decisions
    )
    return Work(**modes, seconds=sum(each.seconds or 0 for each in decisions))
