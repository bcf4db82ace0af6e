"""The probability of each answer to one item, under stored parameters."""

from collections.abc import Sequence
from math import exp, inf, log
from operator import add
from typing import NamedTuple

from annotation.kinds.base import Cue, Kind, Prior
from validation.evidence import Decision
from validation.reliability import terms
from validation.reliability.parameters import Parameters, unfitted


class Belief(NamedTuple):
    answers: dict[str, float]  # P(true) of each answer given.
    classes: dict[str, int]  # Each one's class.
    cues: dict[str, float]  # The prior log-odds of those whose class has other answers too.
    unproposed: list[float]  # By class, P(the true answer is one that nobody has given).
    parameters: Parameters


def believe(decisions: Sequence[Decision], prior: Prior, kind: Kind, parameters: Parameters) -> Belief:
    """Bayes' rule over the answers given and, for each class, "something else". Annotations come first."""
    index = parameters.index
    classes: dict[str, int] = {}
    cues: dict[str, float] = {}
    support: dict[str, float] = {}
    likelihood = [0.0] * len(index)
    for decision in decisions:
        answer, player = decision.answer, parameters.player(decision.player, decision.rating, prior.context)
        if decision.validation:
            support[answer] += player.votes[decision.agree]
            continue
        if answer not in classes:
            name = kind.answer_class(answer)
            if name not in index and name not in parameters.rare:
                return believe(decisions, prior, kind, _widened(parameters, name))
            classes[answer], support[answer] = index[name if name in index else terms.OTHER], 0.0
            if cue := Cue() if name not in index else terms.cue_of(answer, prior, kind):
                cues[answer] = cue.log_odds
                support[answer] = sum([parameters.cues.get(each, 0.0) for each in cue.features])
        elif answer in cues:
            support[answer] -= log(terms.ECHO)
        likelihood = list(map(add, likelihood, player.given[classes[answer]]))
        if answer in cues:
            likelihood[classes[answer]] += player.inexact
            support[answer] += player.exact - player.inexact

    for feature in (terms.EVERY_ITEM, *terms.features_of(prior)):
        if weights := parameters.features.get(feature):
            likelihood = list(map(add, likelihood, weights))
    weight = terms.independence(float(len(decisions)), parameters.discount)
    start = terms.log_classes(prior.classes, parameters.classes, len(parameters.rare))
    by_class = [p + weight * each for p, each in zip(start, likelihood, strict=True)]
    left = [True] * len(index)
    scores = []
    for answer, number in classes.items():
        left[number] = answer in cues
        scores.append(by_class[number] + weight * support[answer] + cues.get(answer, 0.0))
    others = [score if room else -inf for room, score in zip(left, by_class, strict=True)]
    top = max(*scores, *others)
    proposed = [exp(score - top) for score in scores]
    rest = [exp(score - top) for score in others]
    total = sum(proposed) + sum(rest)
    answers = {answer: each / total for answer, each in zip(classes, proposed, strict=True)}
    return Belief(answers, classes, cues, [each / total for each in rest], parameters)


def _widened(parameters: Parameters, name: str) -> Parameters:
    """A label that the fit never saw puts the item back on the assumptions until the next fit."""
    known = [each for each in (*parameters.classes, *parameters.rare) if each != terms.OTHER]
    return unfitted((*(known or ["\0"]), name))  # The stand-in keeps a first label from being the only one.
