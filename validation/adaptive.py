"""Adaptive stopping: ask for the most telling decision until one answer is probable enough."""

from collections.abc import Mapping, Sequence
from math import isclose, log2
from operator import mul

from annotation.kinds.base import Kind, Prior
from validation.evidence import Decision, Need, Outcome, State, Tally
from validation.policy import Policy, Scoring
from validation.reliability.parameters import Parameters
from validation.reliability.posterior import Belief, believe
from validation.reliability.terms import heard
from validation.scoring import Counted, tally

KNOWN_AFTER = 15  # Checked decisions, before a player's word alone may close an item.
CLEARLY = 1.25  # A refit reopens an item once its doubt is this many times what is allowed.
WORTHWHILE = 0.05  # Bits. A validation that is expected to tell less is not asked for.

_ANNOTATE = Need(annotations=1)
_NOTHING = Need()


def one_answer(counted: Counted, prior: Prior, policy: Policy, kind: Kind, parameters: Parameters) -> Outcome:
    """Any one decision may settle an item, so it never needs more than one at a time."""
    said = heard(counted)
    if not said:
        return Outcome((), 0.0, State.UNANSWERED, {}, 0, _ANNOTATE)
    belief = believe(said, prior, kind, parameters)
    tallies = tally(counted.annotations + counted.validations, Scoring.FULL)
    for answer, probability in belief.answers.items():
        each = tallies.get(answer) or tallies.setdefault(answer, Tally())
        each.score = each.probability = probability
    confidence = max(belief.answers.values())
    answers = tuple(sorted(answer for answer, p in belief.answers.items() if isclose(p, confidence)))
    decisions = len(counted.annotations) + len(counted.validations)

    room = counted.annotators < policy.quota
    if len(answers) == 1 and _settled(confidence, said, room, policy, belief.parameters):
        return Outcome(answers, confidence, State.CLOSED, tallies, decisions, _NOTHING)
    need = _most_telling(belief, tallies, room, policy)
    state = State.AMBIGUOUS if len(answers) > 1 else State.PROVISIONAL if need else State.UNCERTAIN
    return Outcome(answers, confidence, state, tallies, decisions, need, 0.0 if need else 1 - confidence)


def _settled(
    confidence: float, said: Sequence[Decision], room: bool, policy: Policy, parameters: Parameters
) -> bool:
    if room and len(said) == 1 and parameters.player(said[0].player, None).checked < KNOWN_AFTER:
        return False
    if confidence >= policy.confidence:
        return True
    latest = parameters.latest
    return (
        1 - confidence <= CLEARLY * (1 - policy.confidence)
        and latest is not None
        and all(each.at is not None and each.at <= latest for each in said)
    )


def _most_telling(belief: Belief, tallies: Mapping[str, Tally], room: bool, policy: Policy) -> Need:
    bits = {
        answer: told
        for answer, each in tallies.items()
        if each.annotations
        and each.agreements + each.disagreements < policy.validations
        and (told := validation_bits(belief, answer)) >= WORTHWHILE
    }
    if not bits:
        return _ANNOTATE if room else _NOTHING
    best = max(sorted(bits), key=bits.__getitem__)
    # As in the paper, validation settles differences; a lone answer is better tested by a fresh one.
    if room and (len(tallies) == 1 or annotation_bits(belief) >= bits[best]):
        return Need(1, second_best=tuple(bits))
    return Need(0, {best: 1}, (*bits, None) if room else tuple(bits))


def _entropy(*probabilities: float) -> float:
    return -sum([p * log2(p) for p in probabilities if p > 0])


def validation_bits(belief: Belief, answer: str) -> float:
    """The mutual information between the truth and an average player's vote on this answer."""
    _, _, if_true, if_false = belief.parameters.average
    p = belief.answers[answer]
    agrees = p * if_true + (1 - p) * if_false
    noise = p * _entropy(if_true, 1 - if_true) + (1 - p) * _entropy(if_false, 1 - if_false)
    return _entropy(agrees, 1 - agrees) - noise


def annotation_bits(belief: Belief) -> float:
    """The same for an average player's annotation: its class and, if that is right, whether it is exact."""
    confusion, precision, _, _ = belief.parameters.average
    classes = list(belief.unproposed)
    rivals: dict[int, list[float]] = {}
    for answer, p in belief.answers.items():
        number = belief.classes[answer]
        classes[number] += p
        if answer in belief.cues:
            rivals.setdefault(number, [belief.unproposed[number]]).append(p)
    given = [sum(map(mul, classes, column)) for column in zip(*confusion, strict=True)]
    bits = _entropy(*given) - sum(p * _entropy(*row) for p, row in zip(classes, confusion, strict=True))
    for number, shares in rivals.items():
        if total := classes[number]:
            slip = (1 - precision) / (len(shares) - 1)
            picked = [precision * p / total + slip * (1 - p / total) for p in shares]
            within = _entropy(*picked) - _entropy(precision, *[slip] * (len(shares) - 1))
            bits += total * confusion[number][number] * within
    return bits
