"""The probability of each answer to one item, under stored parameters."""

from collections.abc import Sequence
from math import exp, log
from operator import add
from typing import NamedTuple

from annotation.kinds.base import Kind, Prior
from validation.evidence import Decision
from validation.reliability import terms
from validation.reliability.parameters import Parameters, unfitted


class Belief(NamedTuple):
    answers: dict[str, float]  # P(true) of each answer given.
    classes: dict[str, int]  # Each one's class.
    echoes: dict[str, float]  # P(an error of its class is this answer); absent if it is the only one.
    unproposed: list[float]  # By class, P(the true answer is one that nobody has given).
    parameters: Parameters


def believe(decisions: Sequence[Decision], prior: Prior, kind: Kind, parameters: Parameters) -> Belief:
    """Bayes' rule over the answers given and, for each class, "something else". Annotations come first."""
    index = parameters.index
    classes: dict[str, int] = {}
    shares: dict[str, list[float]] = {}
    echoes: dict[str, float] = {}
    support: dict[str, float] = {}
    likelihood = [0.0] * len(index)
    for decision in decisions:
        answer, player = decision.answer, parameters.player(decision.player, decision.rating)
        if decision.validation:
            support[answer] += player.votes[decision.agree]
            continue
        if answer not in classes:
            name = kind.answer_class(answer)
            if name not in index and name not in parameters.rare:
                return believe(decisions, prior, kind, _widened(parameters, name))
            classes[answer], support[answer] = index[name if name in index else terms.OTHER], 0.0
            if share := parameters.rare.get(name) or _shares(answer, prior, kind, parameters):
                shares[answer], echoes[answer] = share, terms.echoed(share[1])
        elif answer in echoes:
            support[answer] -= log(echoes[answer])
        likelihood = list(map(add, likelihood, player.given[classes[answer]]))
        if answer in echoes:
            likelihood[classes[answer]] += player.inexact
            support[answer] += player.exact - player.inexact

    weight = terms.independence(float(len(decisions)))
    by_class = [p + weight * each for p, each in zip(_log_prior(prior, parameters), likelihood, strict=True)]
    left = [1.0] * len(index)
    scores = []
    for answer, number in classes.items():
        right, wrong = shares.get(answer, (1.0, 1.0))
        left[number] = max(left[number] - right, terms.UNPROPOSED) if answer in shares else 0.0
        scores.append(by_class[number] + weight * support[answer] + log(right / wrong))
    top = max(*scores, *by_class)
    proposed = [exp(score - top) for score in scores]
    rest = [share * exp(score - top) for share, score in zip(left, by_class, strict=True)]
    total = sum(proposed) + sum(rest)
    answers = {answer: each / total for answer, each in zip(classes, proposed, strict=True)}
    return Belief(answers, classes, echoes, [each / total for each in rest], parameters)


def _widened(parameters: Parameters, name: str) -> Parameters:
    """A label that the fit never saw puts the item back on the assumptions until the next fit."""
    known = [each for each in (*parameters.classes, *parameters.rare) if each != terms.OTHER]
    return unfitted((*(known or ["\0"]), name))  # The stand-in keeps a first label from being the only one.


def _shares(answer: str, prior: Prior, kind: Kind, parameters: Parameters) -> list[float] | None:
    """The answer's share of its class among right answers, and among wrong ones."""
    cue = terms.cue_of(answer, prior, kind)
    if cue is None:
        return None
    right, wrong = parameters.cues.get(f"{cue.family}/{cue.name}") or (cue.if_right, cue.if_wrong)
    return [right / cue.size, wrong / cue.size]


def _log_prior(prior: Prior, parameters: Parameters) -> list[float]:
    scores = terms.log_classes(prior.classes, parameters.classes, len(parameters.rare))
    for feature in terms.features_of(prior):
        if weights := parameters.features.get(feature):
            scores = list(map(add, scores, weights))
    return scores
