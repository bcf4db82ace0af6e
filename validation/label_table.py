"""A task, worker, label table as numbers, and how far its workers agree."""

from collections.abc import Sequence

import numpy as np

from validation.reliability.observations import Integers
from validation.reliability.skills import Floats


def _numbered(values: Sequence[str], names: list[str]) -> Integers:
    numbers = dict(zip(names, range(len(names)), strict=True))
    return np.fromiter(map(numbers.__getitem__, values), dtype=np.intp, count=len(values))


class LabelTable:
    """Each worker's first row for each task. A pair is a task with one of the labels that it was given."""

    def __init__(self, tasks: Sequence[str], workers: Sequence[str], labels: Sequence[str]) -> None:
        if not len(tasks) == len(workers) == len(labels):
            raise ValueError(
                f"The columns differ in length: {len(tasks)} tasks, {len(workers)} workers, "
                f"{len(labels)} labels."
            )
        if not len(tasks):
            raise ValueError("There are no rows to aggregate.")
        self.tasks, self.workers = list(dict.fromkeys(tasks)), list(dict.fromkeys(workers))
        self.labels = sorted(set(labels))
        task, worker = _numbered(tasks, self.tasks), _numbered(workers, self.workers)
        first = np.unique(task * len(self.workers) + worker, return_index=True)[1]
        self.repeats = len(task) - len(first)
        self.task, self.worker = task[first], worker[first]
        used, self.label = np.unique(_numbered(labels, self.labels)[first], return_inverse=True)
        self.labels = [self.labels[number] for number in used]
        pairs, self.pair = np.unique(self.task * len(used) + self.label, return_inverse=True)
        self.pair_task, self.pair_label = np.divmod(pairs, len(used))

    def worker_mean(self, values: Floats) -> Floats:
        return np.bincount(self.worker, values) / np.bincount(self.worker)


def _coincidences(table: LabelTable) -> tuple[float, Floats]:
    """The trace and the margins of the coincidence matrix, which leaves out tasks with one label."""
    same, others = np.bincount(table.pair), np.bincount(table.task)[table.pair_task] - 1
    pairable = others > 0
    same, others = same[pairable], others[pairable]
    return float((same * (same - 1) / others).sum()), np.bincount(table.pair_label[pairable], same).astype(
        float
    )


def raw_agreement(table: LabelTable) -> float | None:
    """The chance that another worker on the same task gave the same label: alpha's observed agreement."""
    matches, margins = _coincidences(table)
    return matches / float(margins.sum()) if margins.any() else None


def krippendorff_alpha(table: LabelTable) -> float | None:
    """Nominal alpha, 1 − observed disagreement / expected disagreement."""
    matches, margins = _coincidences(table)
    total = float(margins.sum())
    expected = total**2 - float(margins @ margins)
    return 1 - (total - 1) * (total - matches) / expected if expected else None
