"""How a sort of item bends everybody's errors: few overlook a pronoun's antecedent, many a noun's."""

import numpy as np

from validation.reliability.observations import Integers
from validation.reliability.skills import Floats, normalised

CONTEXT_WEIGHT = 3.0


class Contexts:
    """A factor on each cell of the confusion table. A seat is one player in one context."""

    def __init__(self, player: Integers, context: Integers, shape: tuple[int, int, int]) -> None:
        self.players, contexts, classes = shape
        pair = player.astype(np.intp) * contexts + context
        taken = np.bincount(pair) > 0
        self.seat = (np.cumsum(taken) - 1)[pair]  # By annotation.
        self.player, self.context = np.divmod(np.flatnonzero(taken), contexts)
        self.factors = np.ones((contexts, classes, classes))

    def adjusted(self, confusion: Floats) -> Floats:
        """Tables by seat, from the tables by player."""
        own = confusion.take(self.player, axis=0)
        return own if len(self.factors) == 1 else normalised(own * self.factors[self.context])

    def by_player(self, counts: Floats) -> Floats:
        return _sums(self.player, counts, self.players)

    def learn(self, counts: Floats, confusion: Floats) -> None:
        """One step of iterative scaling, from the counts by seat and the tables by player."""
        contexts = len(self.factors)
        predicted = counts.sum(axis=2, keepdims=True) * self.adjusted(confusion)
        expected = _sums(self.context, predicted, contexts) / self.factors
        self.factors = (_sums(self.context, counts, contexts) + CONTEXT_WEIGHT) / (expected + CONTEXT_WEIGHT)


def _sums(group: Integers, tables: Floats, groups: int) -> Floats:
    cells = tables[0].size
    index = group[:, None] * cells + np.arange(cells)
    sums = np.bincount(index.ravel(), tables.ravel(), groups * cells)
    return np.asarray(sums, dtype=float).reshape(groups, *tables.shape[1:])
