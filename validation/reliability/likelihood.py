"""The two steps of expectation-maximisation, as a few products of sparse matrices."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from validation.reliability import terms
from validation.reliability.contexts import Contexts
from validation.reliability.item_priors import ClassPrior, CuePrior
from validation.reliability.observations import ANNOTATION, Integers, Observations
from validation.reliability.skills import Floats, Skills

LONE_ITEMS = 10.0  # What all the items that one player answered alone may teach the item priors.


def incidence(rows: Integers, columns: Integers, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)


class Truth(NamedTuple):
    """Probabilities of being the true one."""

    interpretations: Floats
    classes: Floats  # [class, item]


class Likelihood:
    def __init__(self, seen: Observations, rare: int) -> None:
        self.item = seen.item
        self.players, self.classes = players, classes = len(seen.players), len(seen.classes)
        items, interpretations = len(seen.prior), len(seen.item)
        self.open = ~np.isnan(seen.cue)
        self.cell = seen.answer_class.astype(np.intp) * items + seen.item  # In a [class, item] table.
        self.room = np.ones((classes, items))  # 0 once the only answer of a class has been given.
        self.room.ravel()[self.cell[~self.open]] = 0

        annotates = seen.mode == ANNOTATION
        who, what = seen.player[annotates], seen.interpretation[annotates]
        self.contexts = Contexts(who, seen.context[seen.item[what]], (players, len(seen.contexts), classes))
        column = self.contexts.seat * classes + seen.answer_class[what]
        self.given = incidence(seen.item[what], column, (items, len(self.contexts.player) * classes))
        self.echoes = (np.bincount(what, minlength=interpretations) - 1) * self.open * np.log(terms.ECHO)
        self.picked = incidence(what[self.open[what]], who[self.open[what]], (interpretations, players))
        voter = seen.player[~annotates] * 2 + seen.mode[~annotates]
        self.voted = incidence(seen.interpretation[~annotates], voter, (interpretations, players * 2))
        self.votes_cast = np.bincount(voter, minlength=players * 2)
        self.given_t, self.picked_t, self.voted_t = self.given.T, self.picked.T, self.voted.T

        item = seen.item[seen.interpretation]
        self.decisions = np.bincount(item, minlength=items).astype(float)
        alone = self.decisions[item] == 1
        self.checked = np.bincount(seen.player[~alone], minlength=players)
        # Or one player far ahead of the crowd could teach the priors that their own answers are right.
        teaches, loners = np.ones(items), seen.player[alone]
        teaches[item[alone]] = np.minimum(1, LONE_ITEMS / np.bincount(loners)[loners])
        self.class_prior, self.cue_prior = ClassPrior(seen, rare, teaches), CuePrior(seen, teaches)

    def _by_class(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self.cell, values, self.room.size), dtype=float).reshape(
            self.room.shape
        )

    def expect(self, skills: Skills, voice: Floats, weight: Floats | None = None) -> Truth:
        """`posterior.believe` for all items at once. `weight` is by item, and `voice` by player."""
        confusion = np.log(self.contexts.adjusted(skills.confusion)) * voice[self.contexts.player, None, None]
        precision, votes = (np.log(table) * voice[:, None, None] for table in skills[1:])
        by_given = confusion.transpose(0, 2, 1).reshape(-1, self.classes)
        scores = np.add((self.given @ by_given).T, self.class_prior.shift, order="C")
        support = self.voted @ (votes[:, 0] - votes[:, 1]).ravel()
        if self.picked.nnz:
            inexact = self.picked @ precision[:, 0, 1]
            scores += self._by_class(inexact)
            support += self.picked @ precision[:, 0, 0] - inexact - self.echoes + self.cue_prior.shift
        if weight is not None:
            scores *= weight
            support *= weight[self.item]
        scores += self.class_prior.base
        support += self.cue_prior.base + scores.take(self.cell)

        # Only hypotheses that exist may set the scale, or a long run of votes would overflow it.
        scores = np.where(self.room, scores, -np.inf)
        top = scores.max(axis=0)
        np.maximum.at(top, self.item, support)
        proposed = np.exp(support - top.take(self.item))
        classes = np.exp(np.maximum(scores - top, -700)) + self._by_class(proposed)
        total = classes.sum(axis=0)
        return Truth(proposed / total.take(self.item), classes / total)

    def _confusions(self, truth: Truth) -> Floats:
        by_given = (self.given_t @ truth.classes.T).reshape(-1, self.classes, self.classes)
        return np.asarray(by_given.transpose(0, 2, 1))

    def count(self, truth: Truth) -> Skills:
        """How often each player is expected to have done each thing."""
        confusion = self.contexts.by_player(self._confusions(truth))
        exact = self.picked_t @ truth.interpretations
        inexact = self.picked_t @ truth.classes.take(self.cell) - exact
        on_true = self.voted_t @ truth.interpretations
        votes = np.stack([on_true.reshape(-1, 2), (self.votes_cast - on_true).reshape(-1, 2)], axis=1)
        return Skills(confusion, np.stack([exact, inexact], axis=1)[:, None], votes)

    def learn_items(self, truth: Truth, skills: Skills) -> None:
        if len(self.contexts.factors) > 1:
            self.contexts.learn(self._confusions(truth), skills.confusion)
        self.class_prior.learn(truth.classes)
        if self.cue_prior.names:
            self.cue_prior.learn(truth.interpretations, truth.classes.take(self.cell))
