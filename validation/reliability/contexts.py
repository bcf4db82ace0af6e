"""How a kind of item bends everybody's errors: few overlook a pronoun's antecedent, many a noun's."""

import numpy as np

from validation.reliability.observations import Integers
from validation.reliability.skills import Floats, normalised

CONTEXT_WEIGHT = 3.0


class Contexts:
    """A factor on each cell of the confusion table. A seat is one player in one context."""

    def __init__(
        self, player: Integers, context: Integers, players: int, contexts: int, classes: int
    ) -> None:
        taken = np.zeros(players * contexts, dtype=bool)
        taken[player * contexts + context] = True
        self.seat = (np.cumsum(taken) - 1)[player * contexts + context]
        self.player, self.context = np.divmod(np.flatnonzero(taken), contexts)
        self.players = players
        self.factors = np.ones((contexts, classes, classes))
        self.predicted: Floats | None = None

    def adjusted(self, confusion: Floats) -> Floats:
        """By seat, from the tables by player."""
        if len(self.factors) == 1:
            return confusion[self.player]
        self.predicted = normalised(confusion[self.player] * self.factors[self.context])
        return self.predicted

    def learn(self, counts: Floats) -> Floats:
        """One step of iterative scaling on the counts by seat. Returns them by player."""
        if self.predicted is not None and self.round:
            contexts = len(self.factors)
            expected = _sums(self.context, counts.sum(axis=2, keepdims=True) * self.predicted, contexts)
            observed = _sums(self.context, counts, contexts)
            self.factors = (observed + CONTEXT_WEIGHT) / (expected / self.factors + CONTEXT_WEIGHT)
        self.round = 1
        return _sums(self.player, counts, self.players)

    round = 0


def _sums(group: Integers, tables: Floats, groups: int) -> Floats:
    sums = np.zeros((groups, *tables.shape[1:]))
    np.add.at(sums, group, tables)
    return sums
