"""Which decisions count, and the scores of Chamberlain, Kruschwitz and Poesio (2018), section 3.2."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from annotation.kinds.base import Kind
from validation.evidence import Decision, Tally
from validation.policy import Policy, Scoring


class Counted(NamedTuple):
    annotations: list[Decision]
    validations: list[Decision]
    prompted: list[Decision]  # Seen by the model and by experts, never one of the quota.
    annotators: int


def passes(decision: Decision, policy: Policy, kind: Kind) -> bool:
    """The paper's three filters (section 4.3)."""
    return not (
        decision.excluded
        or (decision.seconds is not None and decision.seconds < policy.min_seconds)
        or (policy.drop_malformed and not kind.well_formed(decision.answer))
    )


def counted(decisions: Sequence[Decision], policy: Policy, kind: Kind) -> Counted:
    """Each player's first annotation that passes the filters, up to the quota, and its validations."""
    annotations: list[Decision] = []
    prompted: list[Decision] = []
    votes: list[Decision] = []
    turns: dict[int, int | None] = {}
    spoken: set[tuple[int, str]] = set()
    for decision in decisions:
        player, stance = decision.player, (decision.player, decision.answer)
        if not passes(decision, policy, kind) or stance in spoken:
            continue
        if decision.validation:
            votes.append(decision)
            continue
        if decision.prompted:
            prompted.append(decision)
            continue
        if player not in turns and len(turns) < policy.quota:
            turns[player] = decision.turn
        elif not (kind.many_answers and player in turns and turns[player] == decision.turn):
            continue
        annotations.append(decision)
        spoken.add(stance)

    places = {each.answer: policy.validations for each in annotations}
    validations = []
    for vote in votes:
        stance = (vote.player, vote.answer)
        if places.get(vote.answer, 0) > 0 and stance not in spoken:
            places[vote.answer] -= 1
            spoken.add(stance)
            validations.append(vote)
    return Counted(annotations, validations, prompted, len(turns))


def tally(decisions: Iterable[Decision], scoring: Scoring) -> dict[str, Tally]:
    """Count and score each interpretation: A, A + Va, or A + Va − Vd."""
    tallies: dict[str, Tally] = {}
    for decision in decisions:
        each = tallies.get(decision.answer) or tallies.setdefault(decision.answer, Tally())
        if not decision.validation:
            each.annotations += 1
        elif decision.agree:
            each.agreements += 1
        else:
            each.disagreements += 1
    up, down = scoring != Scoring.ANNOTATIONS, scoring not in (Scoring.ANNOTATIONS, Scoring.UPVOTES)
    for each in tallies.values():
        each.score = each.annotations + up * each.agreements - down * each.disagreements
    return tallies


def leaders(tallies: Mapping[str, Tally]) -> tuple[str, ...]:
    """The best-scoring interpretations: more than one for a tie."""
    best = max((each.score for each in tallies.values()), default=0)
    return tuple(sorted(answer for answer, each in tallies.items() if each.score == best))
