"""Expectation-maximisation over all items at once: Dawid and Skene (1979) with open classes and votes."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from validation.reliability import terms
from validation.reliability.cliques import own_voice
from validation.reliability.correlation import discount
from validation.reliability.likelihood import Likelihood, Truth
from validation.reliability.observations import DISAGREEMENT, Observations
from validation.reliability.parameters import MAX_CLASSES, Parameters, split_classes
from validation.reliability.skills import Floats, Skills, assumed, crowd_skills, player_skills, rating_odds

# Later rounds mostly fit noise, and the ways in which real crowds break the model: sooner on little data.
MIN_ROUNDS, MAX_ROUNDS, DECISIONS_PER_ROUND = 5, 15, 150
TOLERANCE = 2e-4  # The mean change of an interpretation's probability in one round.


def expectation_maximisation(
    seen: Observations, gold_counts: Mapping[int, tuple[int, int]]
) -> tuple[Parameters, Floats]:
    """The parameters, and under them the probability of each interpretation."""
    seen, rare = _with_few_classes(seen)
    likelihood = Likelihood(seen, len(rare))
    gold = np.array([gold_counts.get(player, (0, 0)) for player in seen.players], dtype=float)
    rated = rating_odds(np.where(gold[:, 1] > 0, np.nan, seen.ratings))  # A rating is those same counts.

    crowd = assumed(len(seen.classes))
    counts = Skills(*(np.zeros((len(seen.players), *table.shape[1:])) for table in crowd))
    truth = likelihood.expect(player_skills(counts, crowd, rated, gold), np.ones(len(seen.players)))
    voice = own_voice(seen, _right(seen, truth))
    for _ in range(min(MAX_ROUNDS, max(MIN_ROUNDS, len(seen.player) // DECISIONS_PER_ROUND))):
        counts = likelihood.count(truth)
        crowd = crowd_skills(counts)
        skills = player_skills(counts, crowd, rated, gold)
        likelihood.learn_items(truth, skills)
        before, truth = truth, likelihood.expect(skills, voice)
        if np.abs(truth.interpretations - before.interpretations).mean() < TOLERANCE:
            break

    parameters = Parameters(
        tuple(seen.classes),
        crowd,
        skills,
        {player: row for row, player in enumerate(seen.players)},
        _accuracy(seen, skills, counts, truth),
        likelihood.checked + gold[:, 1],
        voice,
        likelihood.class_prior.learned(),
        likelihood.cue_prior.learned(),
        dict(zip(seen.contexts, likelihood.contexts.factors.tolist(), strict=True)),
        frozenset(rare),
        discount(seen, truth.interpretations),
        seen.latest,
        seen.decisions,
    )
    weight = terms.independence(likelihood.decisions, parameters.discount)
    return parameters, likelihood.expect(skills, voice, weight).interpretations


def _right(seen: Observations, truth: Truth) -> Floats:
    true = truth.interpretations[seen.interpretation]
    return np.where(seen.mode == DISAGREEMENT, 1 - true, true)


def _with_few_classes(seen: Observations) -> tuple[Observations, tuple[str, ...]]:
    """Of a long list of labels, the rarer ones become the answers of one class."""
    if len(seen.classes) <= MAX_CLASSES:
        return seen, ()
    uses = np.bincount(seen.answer_class, minlength=len(seen.classes))
    order = sorted(range(len(uses)), key=lambda n: (-uses[n], seen.classes[n]))
    names, rare = split_classes(tuple(seen.classes[n] for n in order))
    rank, other = np.argsort(order)[seen.answer_class], len(names) - 1
    return replace(
        seen,
        classes=names,
        answer_class=np.minimum(rank, other),
        cue=np.where(rank < other, seen.cue, 0.0),
    ), rare


def _accuracy(seen: Observations, skills: Skills, counts: Skills, truth: Truth) -> Floats:
    """Each player's chance of being right on this project's mix of items, in their own mix of modes."""
    is_open = np.bincount(seen.answer_class, ~np.isnan(seen.cue), len(seen.classes)) > 0
    exact = np.where(is_open, skills.precision[:, :, 0], 1.0)
    annotating = (np.einsum("jcc->jc", skills.confusion) * exact) @ truth.classes.mean(axis=1)
    validating = np.einsum("jcc->j", skills.votes) / 2
    annotations, votes = counts.confusion.sum(axis=(1, 2)), counts.votes.sum(axis=(1, 2))
    return np.asarray((annotations * annotating + votes * validating) / (annotations + votes))
