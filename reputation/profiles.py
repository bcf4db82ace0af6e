"""Spam profiles: the third filter of Chamberlain, Kruschwitz and Poesio (2018), section 4.3.

The paper drops players with over 90% DN or under 10% DO. Alone, that would also drop a careful player
on a text where nearly everything is DN. So a share only raises suspicion: a player is stopped when they
also keep the habit on the items where the others, or the item itself, say otherwise.

A profile is a sum of whole-number counts, one set per item, so it is kept current by adding differences.
It ignores who is excluded, or the verdicts would depend on the order in which they were reached.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import sqrt

from annotation.kinds.base import Kind, SpamRules
from validation.evidence import Decision, Evidence
from validation.policy import Policy

Counts = Mapping[str, int]

WHOLE = 1000  # Shares are summed in thousandths.
MIN_DECISIONS = 15
UNLIKELY, LIKELY = 0.3, 0.7
MIN_SLIPS, SLIP_SHARE = 4, 0.75
VOTE_CEILING = 0.9


def item_counts(evidence: Evidence, policy: Policy, kind: Kind) -> dict[int, Counter[str]]:
    """What one item adds to the profile of each player who decided on it."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    first: dict[int, str] = {}
    votes: dict[str, dict[int, bool]] = defaultdict(dict)
    turns = set()
    for decision in evidence.decisions:
        turn = (decision.player, decision.answer if decision.validation else None)
        if decision.prompted or turn in turns:
            continue
        turns.add(turn)
        _count_effort(counts[decision.player], decision, policy)
        if decision.validation:
            votes[decision.answer][decision.player] = decision.agree
        else:
            first[decision.player] = decision.answer
    if not kind.many_answers:
        _count_annotations(counts, first, evidence.prior.classes, kind)
    for answer, voters in votes.items():
        _count_votes(counts, voters, answer, {} if kind.many_answers else first)
    return counts


def _count_effort(own: Counter[str], decision: Decision, policy: Policy) -> None:
    own["validations" if decision.validation else "annotations"] += 1
    if decision.seconds is not None:
        own["timed"] += 1
        own["milliseconds"] += round(decision.seconds * 1000)
        if decision.seconds < policy.min_seconds:
            own["too_fast"] += 1


def _count_annotations(
    counts: dict[int, Counter[str]], first: Mapping[int, str], prior: Mapping[str, float], kind: Kind
) -> None:
    answers = Counter(first.values())
    classes = Counter(kind.answer_class(answer) for answer in first.values())
    peers = len(first) - 1
    pairs = sum(n * (n - 1) for n in answers.values())
    for player, answer in first.items():
        own, given = counts[player], kind.answer_class(answer)
        own[f"class:{given}"] += 1
        if peers >= 2:
            own["compared"] += 1
            own["matched"] += WHOLE * (answers[answer] - 1) // peers
            own["peers_matched"] += WHOLE * (pairs - 2 * (answers[answer] - 1)) // (peers * (peers - 1))
            for name, n in classes.items():
                if others := n - (name == given):
                    own[f"peers:{name}"] += WHOLE * others // peers
        if peers < 2 and not prior:
            continue
        # The item's own prior counts as one more player, so a spammer far ahead of the crowd is seen too.
        expected = {
            name: (classes[name] - (name == given) + prior.get(name, 0)) / (peers + bool(prior))
            for name in {given, *kind.spam.ceilings, *kind.spam.floors}
        }
        if kind.spam.any_class_ceiling:
            own["judged"] += 1
            for name, n in classes.items():
                if (n - (name == given)) / max(peers, 1) >= UNLIKELY:
                    own[f"plausible:{name}"] += 1
        for name in kind.spam.ceilings:
            if expected[name] < UNLIKELY:
                own[f"unlikely:{name}"] += 1
        if expected[given] < UNLIKELY:
            own[f"forced:{given}"] += 1
        for name in kind.spam.floors:
            if expected[name] > LIKELY:
                own[f"likely:{name}"] += 1
                own[f"missed:{name}"] += name != given


def _count_votes(
    counts: dict[int, Counter[str]], voters: Mapping[int, bool], answer: str, first: Mapping[int, str]
) -> None:
    opinions = {player: given == answer for player, given in first.items()} | dict(voters)
    in_favour, peers = sum(opinions.values()), len(opinions) - 1
    for player, agree in voters.items():
        own, vote = counts[player], "agree" if agree else "disagree"
        own[f"vote:{vote}"] += 1
        support = (in_favour - agree) / peers if peers else 0.5
        against = "agree" if support < UNLIKELY else "disagree" if support > LIKELY else None
        if against:
            own[f"vote_unlikely:{against}"] += 1
            own[f"vote_forced:{against}"] += vote == against


def suspicion(counts: Counts, rules: SpamRules) -> str:
    """Why a player with these summed counts looks like a spammer, or nothing if they do not."""
    own = Counter(counts)
    return _too_fast(own) or _habit(own, rules) or _vote_habit(own) or _at_chance(own, rules)


def _by_name(own: Counts, prefix: str) -> dict[str, int]:
    return {key.removeprefix(prefix): n for key, n in own.items() if key.startswith(prefix)}


def _persists(slips: int, chances: int) -> bool:
    return slips >= MIN_SLIPS and slips >= SLIP_SHARE * chances


def _too_fast(own: Counter[str]) -> str:
    if own["timed"] >= MIN_DECISIONS and own["too_fast"] > own["timed"] / 2:
        return f"{own['too_fast']} of {own['timed']} decisions came faster than anyone can read."
    return ""


def _habit(own: Counter[str], rules: SpamRules) -> str:
    total = own["annotations"]
    if total < MIN_DECISIONS:
        return ""
    for name, n in _by_name(own, "class:").items():
        ceiling = rules.ceilings.get(name, rules.any_class_ceiling)
        chances = (
            own[f"unlikely:{name}"] if name in rules.ceilings else own["judged"] - own[f"plausible:{name}"]
        )
        if ceiling and n > ceiling * total and _persists(own[f"forced:{name}"], chances):
            return (
                f"{n / total:.0%} of {total} answers are {name}, "
                f"even on {own[f'forced:{name}']} of the {chances} items where that is unlikely."
            )
    for name, floor in rules.floors.items():
        n, missed, chances = own[f"class:{name}"], own[f"missed:{name}"], own[f"likely:{name}"]
        if n < floor * total and _persists(missed, chances):
            return (
                f"Only {n / total:.0%} of {total} answers are {name}, "
                f"missing {missed} of the {chances} items where that is likely."
            )
    return ""


def _vote_habit(own: Counter[str]) -> str:
    total = own["validations"]
    for vote, n in _by_name(own, "vote:").items():
        slips, chances = own[f"vote_forced:{vote}"], own[f"vote_unlikely:{vote}"]
        if total >= MIN_DECISIONS and n > VOTE_CEILING * total and _persists(slips, chances):
            return f"{n / total:.0%} of {total} validations are “{vote}”, {slips} of them against the others."
    return ""


def _at_chance(own: Counter[str], rules: SpamRules) -> str:
    """Agreement with the others is near chance, on items where they agree well among themselves."""
    n = own["compared"]
    if not rules.chance_agreement or n < MIN_DECISIONS:
        return ""
    matched, peers = own["matched"] / WHOLE / n, own["peers_matched"] / WHOLE / n
    chance = sum(
        given / own["annotations"] * own[f"peers:{name}"] / WHOLE / n
        for name, given in _by_name(own, "class:").items()
    )
    margin = 3.5 * sqrt(max(peers * (1 - peers), 0.1) / n)
    if peers - chance >= 0.25 and matched - chance < 0.2 * (peers - chance) and peers - matched > margin:
        return f"Agrees with others {matched:.0%} of the time, where they agree {peers:.0%} among themselves."
    return ""
