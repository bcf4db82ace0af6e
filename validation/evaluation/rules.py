"""The rules of the paper's Table 2, and which recorded decisions each one counts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from annotation.kinds.base import Kind
from validation.evidence import Decision
from validation.policy import Scoring

Filter = Callable[[Decision], bool]


@dataclass(frozen=True)
class Rule:
    annotations: int | None  # The first so many, or all.
    scoring: Scoring
    filtered: bool = False

    @property
    def name(self) -> str:
        return f"A{self.annotations or ''}{self.scoring.removeprefix('A')}{' filtered' * self.filtered}"


BASELINE = Rule(None, Scoring.FULL)
RULES = (
    BASELINE,
    Rule(8, Scoring.ANNOTATIONS),
    Rule(8, Scoring.FULL),
    Rule(8, Scoring.UPVOTES),
    Rule(6, Scoring.UPVOTES),
    Rule(6, Scoring.UPVOTES, filtered=True),
    Rule(None, Scoring.FULL, filtered=True),
)


@dataclass(slots=True)
class Recorded:
    """One item's decisions, split once for all the rules."""

    annotations: list[Decision]
    places: Sequence[int]  # Each annotation's place in the order, from 0. The tags of one turn share one.
    validations: list[Decision]

    @classmethod
    def of(cls, decisions: Sequence[Decision], kind: Kind) -> "Recorded":
        annotations = [each for each in decisions if not (each.validation or each.prompted)]
        places: Sequence[int] = range(len(annotations))
        if kind.many_answers:
            players: dict[int, int] = {}
            places = [players.setdefault(each.player, len(players)) for each in annotations]
        return cls(annotations, places, [each for each in decisions if each.validation])

    def first(self, n: int | None) -> list[Decision]:
        if n is None or n >= len(self.annotations):
            return self.annotations
        return [each for each, place in zip(self.annotations, self.places, strict=True) if place < n]

    def counted(self, rule: Rule, passes: Filter) -> list[Decision]:
        """Cut, then filter: a filtered annotation is not replaced by a later one."""
        annotations, votes = self.first(rule.annotations), []
        if rule.filtered:
            annotations = list(filter(passes, annotations))
        if self.validations and rule.scoring != Scoring.ANNOTATIONS:
            proposed, both_ways = {each.answer for each in annotations}, rule.scoring == Scoring.FULL
            votes = [
                vote for vote in self.validations if vote.answer in proposed and (vote.agree or both_ways)
            ]
        return annotations + (list(filter(passes, votes)) if rule.filtered else votes)


def spammers(decisions: Iterable[Decision], kind: Kind) -> frozenset[int]:
    """The paper's profile (section 4.3): a class's share of a player's annotations is past a limit.

    A kind that names no class has no fixed limit that is fair, since one label may rightly dominate.
    There, the spammers are the players whom the project has excluded.
    """
    ceilings, floors = kind.spam.ceilings, kind.spam.floors
    if not (ceilings or floors):
        return frozenset(each.player for each in decisions if each.excluded)
    given: dict[int, Counter[str]] = defaultdict(Counter)
    for each in decisions:
        if not (each.validation or each.prompted):
            given[each.player][kind.answer_class(each.answer)] += 1
    return frozenset(
        player
        for player, classes in given.items()
        if any(classes[name] / classes.total() > limit for name, limit in ceilings.items())
        or any(classes[name] / classes.total() < limit for name, limit in floors.items())
    )


def paper_filter(dropped: frozenset[int], kind: Kind) -> Filter:
    """The three anomalies of section 4.3: a malformed answer, no time taken, a spammer."""
    well_formed = cache(kind.well_formed)
    return lambda each: each.player not in dropped and each.seconds != 0 and well_formed(each.answer)
