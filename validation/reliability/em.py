"""Expectation-maximisation over all items at once: Dawid and Skene (1979) with open classes and votes."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from validation.reliability import terms
from validation.reliability.item_priors import ClassPrior, CuePrior
from validation.reliability.observations import ANNOTATION, Integers, Observations
from validation.reliability.parameters import MAX_CLASSES, Parameters, split_classes
from validation.reliability.skills import (
    Floats,
    Skills,
    assumed,
    crowd_skills,
    player_skills,
    rating_odds,
)

MAX_ROUNDS = 40
TOLERANCE = 2e-4  # The mean change of an interpretation's probability in one round.
LONE_ITEMS = 10.0  # What all the items that one player answered alone may teach the item priors.


def incidence(rows: Integers, columns: Integers, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)


class Likelihood:
    """The decisions as sparse matrices, so that either step is a few products."""

    def __init__(self, seen: Observations) -> None:
        self.item, self.answer_class = seen.item, seen.answer_class
        self.players, self.classes = players, classes = len(seen.players), len(seen.classes)
        items, interpretations = len(seen.prior), len(seen.item)
        self.open = ~np.isnan(seen.cue)
        self.cell = seen.answer_class.astype(np.intp) * items + seen.item  # In a [class, item] table.

        annotates = seen.mode == ANNOTATION
        who, what = seen.player[annotates], seen.interpretation[annotates]
        self.given = incidence(
            seen.item[what], who * classes + seen.answer_class[what], (items, players * classes)
        )
        self.repeats = np.bincount(what, minlength=interpretations) - 1
        self.picked = incidence(what[self.open[what]], who[self.open[what]], (interpretations, players))
        voter = seen.player[~annotates] * 2 + seen.mode[~annotates]
        self.voted = incidence(seen.interpretation[~annotates], voter, (interpretations, players * 2))
        self.given_t, self.picked_t, self.voted_t = self.given.T, self.picked.T, self.voted.T
        self.votes_cast = np.bincount(voter, minlength=players * 2)

        item = seen.item[seen.interpretation]
        decisions = np.bincount(item, minlength=items)
        self.weight = terms.independence(decisions.astype(float))
        alone = decisions[item] == 1
        self.checked = np.bincount(seen.player[~alone], minlength=players)
        lone = np.bincount(seen.player[alone], minlength=players)
        self.voice = np.ones(items)
        self.voice[item[alone]] = np.minimum(1, LONE_ITEMS / lone[seen.player[alone]])

    def by_class(self, values: Floats) -> Floats:
        """Sum a number per interpretation into a [class, item] table."""
        return np.bincount(self.cell, values, self.classes * len(self.weight)).reshape(self.classes, -1)

    def expect(self, skills: Skills, log_prior: Floats, cues: Floats) -> tuple[Floats, Floats]:
        """P(true) by interpretation and by [class, item]. `posterior.believe` is the same for one item."""
        confusion, precision, votes = (np.log(table) for table in skills)
        likelihood = (self.given @ confusion.transpose(0, 2, 1).reshape(-1, self.classes)).T.copy()
        support = self.voted @ (votes[:, 0] - votes[:, 1]).ravel()
        left = np.ones_like(likelihood)
        if self.picked.nnz:
            inexact = self.picked @ precision[:, 0, 1]
            likelihood += self.by_class(inexact)
            support += (
                self.picked @ precision[:, 0, 0] - inexact - self.repeats * np.log(terms.ECHO) * self.open
            )
        left.ravel()[self.cell[~self.open]] = 0

        scores = log_prior + self.weight * likelihood
        scores -= scores.max(axis=0)
        proposed = np.exp(scores.ravel()[self.cell] + self.weight[self.item] * support + cues)
        classes = left * np.exp(scores) + self.by_class(proposed)
        total = classes.sum(axis=0)
        return proposed / total[self.item], classes / total

    def count(self, true: Floats, classes: Floats) -> Skills:
        """How often each player is expected to have done each thing."""
        confusion = (self.given_t @ classes.T).reshape(self.players, self.classes, self.classes)
        exact = self.picked_t @ true
        inexact = self.picked_t @ classes.ravel()[self.cell] - exact
        on_true = self.voted_t @ true
        votes = np.stack([on_true.reshape(-1, 2), (self.votes_cast - on_true).reshape(-1, 2)], axis=1)
        return Skills(confusion.transpose(0, 2, 1), np.stack([exact, inexact], axis=1)[:, None], votes)


def expectation_maximisation(
    seen: Observations, gold_counts: Mapping[int, tuple[int, int]]
) -> tuple[Parameters, Floats]:
    """The parameters, and under them the probability of each interpretation."""
    seen, rare = _with_few_classes(seen)
    likelihood = Likelihood(seen)
    class_prior, cue_prior = ClassPrior(seen, len(rare), likelihood.voice), CuePrior(seen, likelihood.voice)
    gold = np.array([gold_counts.get(player, (0, 0)) for player in seen.players], dtype=float)
    rated = rating_odds(np.where(gold[:, 1] > 0, np.nan, seen.ratings))  # A rating is those same counts.

    crowd = assumed(len(seen.classes))
    counts = Skills(*(np.zeros((len(seen.players), *table.shape[1:])) for table in crowd))
    before = np.zeros(len(seen.item))
    for round_ in range(MAX_ROUNDS + 1):
        skills = player_skills(counts, crowd, rated, gold)
        true, classes = likelihood.expect(skills, class_prior.scores, cue_prior.log_odds)
        if round_ == MAX_ROUNDS or np.abs(true - before).mean() < TOLERANCE:
            break
        before, counts = true, likelihood.count(true, classes)
        crowd = crowd_skills(counts)
        class_prior.learn(classes)
        cue_prior.learn(true, classes.ravel()[likelihood.cell])

    parameters = Parameters(
        tuple(seen.classes),
        crowd,
        skills,
        {player: row for row, player in enumerate(seen.players)},
        _accuracy(skills, likelihood, true, classes),
        likelihood.checked + gold[:, 1],
        class_prior.learned(),
        cue_prior.learned(),
        frozenset(rare),
        latest=seen.latest,
        decisions=seen.decisions,
    )
    return parameters, true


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


def _accuracy(skills: Skills, likelihood: Likelihood, true: Floats, classes: Floats) -> Floats:
    """Each player's chance of being right on this project's mix of items, in their own mix of modes."""
    is_open = np.bincount(likelihood.answer_class, likelihood.open, likelihood.classes) > 0
    exact = np.where(is_open, skills.precision[:, :, 0], 1.0)
    annotating = (np.einsum("jcc->jc", skills.confusion) * exact) @ classes.mean(axis=1)
    validating = np.einsum("jcc->j", skills.votes) / 2
    counts = likelihood.count(true, classes)
    annotations, votes = counts.confusion.sum(axis=(1, 2)), counts.votes.sum(axis=(1, 2))
    return np.asarray((annotations * annotating + votes * validating) / (annotations + votes))
