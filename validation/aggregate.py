"""One label per task from labels collected anywhere. Needs no database and no Django."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from validation.dawid_skene import dawid_skene
from validation.label_table import LabelTable, krippendorff_alpha, raw_agreement
from validation.reliability import observations
from validation.reliability.em import expectation_maximisation
from validation.reliability.skills import Floats


class TaskLabel(NamedTuple):
    task: str
    labels: tuple[str, ...]  # Several for a tie, sorted.
    confidence: float  # Of each of them.

    @property
    def label(self) -> str | None:
        """None for a tie."""
        return self.labels[0] if len(self.labels) == 1 else None


@dataclass(frozen=True)
class Aggregation:
    tasks: list[TaskLabel]  # In order of first appearance.
    reliability: dict[str, float]  # By worker: the estimated share of right labels.
    repeats: int  # Rows dropped because their worker had already labelled the task.
    alpha: float | None  # None where it is undefined: no task has two labels, or all labels are the same.
    agreement: float | None  # None if no task has two labels.


class Estimate(NamedTuple):
    task: observations.Integers  # In order.
    label: observations.Integers
    probability: Floats
    reliability: Floats


def _vote(table: LabelTable, weights: Floats) -> Estimate:
    support = np.bincount(table.pair, weights[table.worker])
    share = support / np.bincount(table.pair_task, support)[table.pair_task]
    best = _best(table.pair_task, share)
    credit = best / np.bincount(table.pair_task, best)[table.pair_task]
    return Estimate(table.pair_task, table.pair_label, share, table.worker_mean(credit[table.pair]))


def _majority(table: LabelTable, ratings: Floats) -> Estimate:
    return _vote(table, np.ones(len(table.workers)))


def _weighted(table: LabelTable, ratings: Floats) -> Estimate:
    """A worker with no rating is rated by their agreement with the majority."""
    weights = np.where(np.isnan(ratings), _majority(table, ratings).reliability, ratings / 100)
    return _vote(table, np.maximum(weights, 1e-6))


def _dawid_skene(table: LabelTable, ratings: Floats) -> Estimate:
    posterior = dawid_skene(table)
    label, task = np.nonzero(posterior >= posterior.max(axis=0) / 2)
    order = np.argsort(task, kind="stable")
    reliability = table.worker_mean(posterior[table.label, table.task])
    return Estimate(task[order], label[order], posterior[label, task][order], reliability)


def _model(table: LabelTable, ratings: Floats) -> Estimate:
    tasks, pairs = len(table.tasks), len(table.pair_task)
    seen = observations.Observations(
        players=range(len(table.workers)),
        ratings=ratings,
        classes=table.labels,
        player=table.worker,
        interpretation=table.pair,
        mode=np.full(len(table.pair), observations.ANNOTATION),
        item=table.pair_task,
        answer_class=table.pair_label,
        cue=np.full(pairs, np.nan),
        prior=np.zeros(tasks, dtype=int),
        context=np.zeros(tasks, dtype=int),
    )
    parameters, true = expectation_maximisation(seen, {})
    return Estimate(table.pair_task, table.pair_label, true, parameters.accuracy)


METHODS: dict[str, Callable[[LabelTable, Floats], Estimate]] = {
    "model": _model,
    "majority": _majority,
    "weighted": _weighted,
    "dawid-skene": _dawid_skene,
}


def _best(task: observations.Integers, probability: Floats) -> Floats:
    """1 where a label leads its task or ties for the lead, else 0."""
    top = np.maximum.reduceat(probability, np.flatnonzero(np.diff(task, prepend=-1)))
    return np.asarray(probability >= top[task] * (1 - 1e-9), dtype=float)


def aggregate(
    tasks: Sequence[str],
    workers: Sequence[str],
    labels: Sequence[str],
    method: str = "model",
    ratings: Mapping[str, float] | None = None,
) -> Aggregation:
    """Aggregate three columns of equal length. Of a worker's rows for one task, only the first counts.

    `method` is one of `METHODS`. `ratings` gives workers' training ratings in percent: they are the
    weights of "weighted" and a prior for "model". Raises ValueError, naming the cause, on bad input.
    """
    if method not in METHODS:
        raise ValueError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
    ratings = ratings or {}
    for worker, rating in ratings.items():
        if not 0 <= rating <= 100:
            raise ValueError(f"The rating of {worker} is {rating}; ratings run from 0 to 100.")
    table = LabelTable(tasks, workers, labels)
    estimate = METHODS[method](table, np.array([ratings.get(each, np.nan) for each in table.workers], float))

    best = np.flatnonzero(_best(estimate.task, estimate.probability))
    winners: list[tuple[str, ...]] = [()] * len(table.tasks)
    for task, label in zip(estimate.task[best].tolist(), estimate.label[best].tolist(), strict=True):
        winners[task] += (table.labels[label],)
    confidence = np.zeros(len(table.tasks))
    confidence[estimate.task[best]] = estimate.probability[best]
    return Aggregation(
        list(map(TaskLabel, table.tasks, winners, confidence.tolist())),
        dict(zip(table.workers, estimate.reliability.tolist(), strict=True)),
        table.repeats,
        krippendorff_alpha(table),
        raw_agreement(table),
    )
