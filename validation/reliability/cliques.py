"""Players who keep making the same mistakes together share one vote.

Otherwise the model would take their agreement for skill, and a few copies of one player would outvote a crowd.
"""

import numpy as np
from scipy.sparse import csr_array

from validation.reliability.observations import Observations
from validation.reliability.skills import Floats

ALIKE = 0.25  # How far the correlation of two players' errors must exceed the crowd's.
CAUTION = 200  # A correlation seen on this many shared items is halved.
BUSIEST = 300  # Pairs are counted only among so many players, which keeps the cost linear.


def own_voice(seen: Observations, right: Floats) -> Floats:
    """By player, 1 / (1 + how many of their like are on a typical item). `right` is P(right) by decision."""
    decisions = np.bincount(seen.player)
    busy = np.flatnonzero(decisions >= CAUTION * ALIKE)
    busy = busy[np.argsort(-decisions[busy], kind="stable")[:BUSIEST]]
    voice = np.ones(len(decisions))
    if len(busy) < 3:
        return voice
    residual = right - (np.bincount(seen.player, right) / decisions)[seen.player]
    residual /= np.sqrt(np.bincount(seen.player, residual**2) / decisions + 1e-3)[seen.player]
    table = csr_array((residual, (seen.player, seen.item[seen.interpretation])))[busy]
    present = csr_array((np.ones(table.nnz), table.indices, table.indptr), shape=table.shape)
    products, shared = ((each @ each.T).toarray() * (1 - np.eye(len(busy))) for each in (table, present))
    usual = max(products.sum() / max(shared.sum(), 1), 0)
    alike = products / (shared + CAUTION) - usual > ALIKE
    voice[busy] = 1 / (1 + (alike * shared).sum(axis=1) / decisions[busy])
    return voice
