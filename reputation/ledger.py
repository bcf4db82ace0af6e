"""What one item adds to each player's counts. Every count is a whole number, so sums are exact."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

from annotation.kinds.base import Kind
from reputation import points, profiles
from validation.evidence import Evidence
from validation.policy import Policy
from validation.scoring import counted

Entries = dict[str, dict[str, int]]  # By player id, as JSON keys are.


def entries(
    evidence: Evidence, verdicts: Mapping[str, bool], policy: Policy, kind: Kind, topic: Callable[[str], str]
) -> Entries:
    counts: dict[int, Counter[str]] = defaultdict(Counter, profiles.item_counts(evidence, policy, kind))
    for player, at, amount in points.awards(
        counted(evidence.decisions, policy, kind), points.match_points(policy)
    ):
        points.credit(counts[player], amount, at)
    if verdicts:
        _count_reviewed(counts, evidence, verdicts, kind, topic)
    return {str(player): {name: n for name, n in own.items() if n} for player, own in counts.items()}


def _count_reviewed(
    counts: Mapping[int, Counter[str]],
    evidence: Evidence,
    verdicts: Mapping[str, bool],
    kind: Kind,
    topic: Callable[[str], str],
) -> None:
    """The evidence for reputation: each annotation that an expert has judged, overall and by topic."""
    seen = set()
    for decision in evidence.decisions:
        turn = (decision.player, decision.answer if kind.many_answers else None)
        if decision.validation or decision.prompted or turn in seen:
            continue
        seen.add(turn)
        if kind.many_answers and decision.answer not in verdicts:
            continue
        outcome = "right" if verdicts.get(decision.answer) else "wrong"
        counts[decision.player][outcome] += 1
        if about := topic(decision.answer if kind.many_answers else next(iter(verdicts))):
            counts[decision.player][f"topic_{outcome}:{about}"] += 1


def add_difference(totals: dict[int, Counter[str]], before: Entries, after: Entries) -> None:
    for player in before.keys() | after.keys():
        old, new = before.get(player, {}), after.get(player, {})
        if old != new:
            total = totals.setdefault(int(player), Counter())
            total.update(new)
            total.subtract(old)
