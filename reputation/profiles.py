"""Spam profiles: the third filter of Chamberlain, Kruschwitz and Poesio (2018), section 4.3.

The paper drops players with over 90% DN or under 10% DO. Alone, that would also drop a careful player
on a text where nearly everything is DN. So a share only raises suspicion: a player is stopped when they
also keep the habit on the items where the others, or the item itself, say otherwise.

A profile is a sum of whole-number counts, one set per item, so it is kept current by adding differences.
It ignores who is excluded, or the verdicts would depend on the order in which they were reached.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt

from annotation.kinds.base import Kind, SpamRules
from validation.evidence import Decision, Evidence
from validation.policy import Policy

Counts = Mapping[str, int]

WHOLE = 1000  # Shares are summed in thousandths.
MIN_DECISIONS = 15
ABSURD, UNLIKELY, LIKELY = 0.05, 0.3, 0.7
MIN_SLIPS, SLIP_SHARE = 4, 0.75
ABSURD_SHARE = 0.35
VOTE_CEILING = 0.9
MIN_GAP = 0.12  # Between chance and the others' agreement, for anyone to be measured against them.
MIN_SKILL = 0.03  # The same against their own chance.
NEAR_CHANCE = 0.2  # Of the way from chance to the others' agreement.
DEVIATIONS = 2.0
VOTES = ("disagree", "agree")
VOTING = "votes_"  # Before the counts of agreement in validations.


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
        _count_habits(counts, first, evidence.prior.classes, kind)
        # Nobody picks the same one of a class's many answers by chance.
        guessable = [answer for answer in set(first.values()) if answer == kind.answer_class(answer)]
        _count_agreement(counts, first, first, guessable)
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


def _count_habits(
    counts: dict[int, Counter[str]], first: Mapping[int, str], prior: Mapping[str, float], kind: Kind
) -> None:
    """Whether each answer's class was to be expected, going by the other players and by the item."""
    given = {player: kind.answer_class(answer) for player, answer in first.items()}
    classes = list(given.values())
    peers, rules = len(first) - 1, kind.spam
    # The item's own prior counts as one more player, so a spammer far ahead of the crowd is seen too.
    voices = peers + bool(prior)

    def expected(name: str, own: str) -> float:
        return (classes.count(name) - (name == own) + prior.get(name, 0)) / voices

    for player, own in given.items():
        keys = [f"class:{own}"]
        if prior or peers >= 2:
            keys += [f"unlikely:{name}" for name in rules.ceilings if expected(name, own) < UNLIKELY]
            if expected(own, own) < UNLIKELY:
                keys.append(f"forced:{own}")
            for name in rules.floors:
                if expected(name, own) > LIKELY:
                    keys += [f"likely:{name}"] if name == own else [f"likely:{name}", f"missed:{name}"]
            if rules.any_class_ceiling:
                keys.append("judged")
                keys += [f"plausible:{name}" for name in set(classes) if expected(name, own) >= UNLIKELY]
        if prior and not peers:
            keys += ["alone", "absurd"] if expected(own, own) < ABSURD else ["alone"]
        _add(counts[player], keys)


def _add(own: Counter[str], keys: list[str]) -> None:
    for key in keys:
        own[key] = own.get(key, 0) + 1


def _count_agreement(
    counts: dict[int, Counter[str]],
    players: Iterable[int],
    said: Mapping[int, str],
    guessable: Sequence[str],
    mode: str = "",
) -> None:
    """Items with one peer count too: an adaptive policy asks a third player only after a disagreement."""
    if not (peers := len(said) - 1):
        return
    answers = Counter(said.values())
    pairs = sum([n * (n - 1) for n in answers.values()])
    for player in players:
        given = said[player]
        own, same = counts[player], answers[given] - 1
        own[f"{mode}compared"] += 1
        own[f"{mode}matched"] += WHOLE * same // peers
        if peers >= 2:
            own[f"{mode}peers_compared"] += 1
            own[f"{mode}peers_matched"] += WHOLE * (pairs - 2 * same) // (peers * (peers - 1))
        for answer in guessable:
            if others := answers[answer] - (answer == given):
                own[f"{mode}peers:{answer}"] += WHOLE * others // peers


def _count_votes(
    counts: dict[int, Counter[str]], voters: Mapping[int, bool], answer: str, first: Mapping[int, str]
) -> None:
    opinions = {player: given == answer for player, given in first.items()} | dict(voters)
    _count_agreement(
        counts, voters, {player: VOTES[each] for player, each in opinions.items()}, VOTES, VOTING
    )
    in_favour, peers = sum(opinions.values()), len(opinions) - 1
    for player, agree in voters.items():
        own, vote = counts[player], VOTES[agree]
        own[f"vote:{vote}"] += 1
        support = (in_favour - agree) / peers if peers else 0.5
        against = "agree" if support < UNLIKELY else "disagree" if support > LIKELY else None
        if against:
            own[f"vote_unlikely:{against}"] += 1
            own[f"vote_forced:{against}"] += vote == against


def suspicion(counts: Counts, rules: SpamRules) -> str:
    """Why a player with these summed counts looks like a spammer, or nothing if they do not."""
    own = Counter(counts)
    return (
        _too_fast(own)
        or _habit(own, rules)
        or _vote_habit(own)
        or _absurd(own)
        or (_at_chance(own, "Answers", "class:") if rules.chance_agreement else "")
        or _at_chance(own, "Validations", "vote:", VOTING)
    )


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


def _absurd(own: Counter[str]) -> str:
    if own["alone"] >= MIN_DECISIONS and own["absurd"] > ABSURD_SHARE * own["alone"]:
        return f"{own['absurd']} of {own['alone']} answers are of a class that hardly ever fits such an item."
    return ""


def _at_chance(own: Counter[str], what: str, habit: str, mode: str = "") -> str:
    """Agreement with the others is near chance, while they agree well among themselves."""
    n, pairs = own[f"{mode}compared"], own[f"{mode}peers_compared"]
    if n < MIN_DECISIONS or pairs < MIN_DECISIONS / 2:
        return ""
    matched, peers = own[f"{mode}matched"] / WHOLE / n, own[f"{mode}peers_matched"] / WHOLE / pairs
    shares = {name: total / WHOLE / n for name, total in _by_name(own, f"{mode}peers:").items()}
    given = _by_name(own, habit)
    chance = sum(share * given.get(name, 0) for name, share in shares.items()) / sum(given.values())
    # Peers who all give one answer agree perfectly, and prove nothing about a player who differs.
    skilled = peers - chance >= MIN_GAP and peers - sum(share**2 for share in shares.values()) >= MIN_SKILL
    # A weak player is nearer to the others than to chance, and is spared unless clearly below halfway.
    clearly_low = (peers + chance) / 2 - matched > DEVIATIONS * sqrt(0.25 / n)
    if skilled and clearly_low and matched - chance < NEAR_CHANCE * (peers - chance):
        return f"{what} match the others' {matched:.0%} of the time, where they match each other {peers:.0%}."
    return ""
