"""Dawid and Skene (1979): a confusion table per worker, fitted by maximum likelihood from the majority."""

import numpy as np

from validation.label_table import LabelTable
from validation.reliability.likelihood import incidence
from validation.reliability.skills import Floats

MAX_ROUNDS = 100
TOLERANCE = 1e-5  # The gain in log-likelihood per label in one round.
MAX_CELLS = 50_000_000
_TINY = 1e-10


def dawid_skene(table: LabelTable) -> Floats:
    """P(true label) as a [label, task] table."""
    tasks, labels = len(table.tasks), len(table.labels)
    # A column for each (worker, label) that occurs, so that unused rows of the tables cost nothing.
    columns, column = np.unique(table.worker * labels + table.label, return_inverse=True)
    if labels * max(tasks, len(columns)) > MAX_CELLS:
        raise ValueError(f"{labels} different labels are too many for dawid-skene. Use the method model.")
    worker = columns // labels
    given = incidence(table.task, column, (tasks, len(columns)))
    given_t = given.T.tocsr()
    own = incidence(worker, np.arange(len(columns)), (len(table.workers), len(columns)))

    posterior = np.bincount(table.label * tasks + table.task, minlength=labels * tasks).reshape(labels, -1)
    posterior = posterior / posterior.sum(axis=0)
    before = -np.inf
    for _ in range(MAX_ROUNDS):
        counts = np.maximum(given_t @ posterior.T, _TINY)
        scores = (given @ np.log(counts / (own @ counts).take(worker, axis=0))).T.copy()
        scores += np.log(np.maximum(posterior.mean(axis=1), _TINY))[:, None]
        top = scores.max(axis=0)
        posterior = np.exp(scores - top)
        total = posterior.sum(axis=0)
        posterior /= total
        likelihood = (top + np.log(total)).sum() / len(table.task)
        if likelihood - before < TOLERANCE:
            break
        before = likelihood
    return np.asarray(posterior)
