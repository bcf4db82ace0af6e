"""Aggregation and adaptive replay on twelve public sets of crowd labels, beside crowd-kit.

python -m benchmarks.crowd_labels [--no-peer] [--no-replay] [--seed N]
"""

import argparse
import csv
import os
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple, TypeVar

from annotation.kinds import KINDS
from reputation.whatif import what_if
from validation.aggregate import METHODS, Aggregation, aggregate
from validation.evidence import Decision, Evidence
from validation.policy import PRESETS
from validation.tables import Table

Result = TypeVar("Result")
PEER = "crowd-kit"


class LabelSet(NamedTuple):
    name: str
    rows: list[tuple[str, str, str]]  # Each worker's first for each task.
    gold: dict[str, str]


def label_sets(folder: Path) -> list[LabelSet]:
    found = []
    for each in sorted(folder.iterdir()):
        labels, gold = (
            list(csv.reader((each / name).read_text().splitlines()))[1:]
            for name in ("labels.csv", "gold.csv")
        )
        first: dict[tuple[str, str], str] = {}
        for task, worker, label in labels:
            first.setdefault((task, worker), label)
        found.append(LabelSet(each.name, [(*key, label) for key, label in first.items()], dict(gold)))
    return found


def accuracy(result: Aggregation, gold: Mapping[str, str]) -> float:
    """In percent. A k-way tie that includes the gold earns 1/k."""
    return 100 * mean((gold[t.task] in t.labels) / len(t.labels) for t in result.tasks if t.task in gold)


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """With the least CPU time of three runs."""
    seconds = []
    for _ in range(3):
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    return result, min(seconds)


def peer(each: LabelSet) -> tuple[float, float]:
    import pandas as pd
    from crowdkit.aggregation import DawidSkene

    frame = pd.DataFrame(each.rows, columns=["task", "worker", "label"])
    labels, seconds = timed(lambda: DawidSkene(n_iter=100).fit_predict(frame))
    return 100 * mean(labels[task] == label for task, label in each.gold.items() if task in labels), seconds


def aggregation(sets: list[LabelSet], with_peer: bool) -> Table:
    names = [*METHODS, *[PEER] * with_peer]
    scores, seconds = defaultdict(list), dict.fromkeys(names, 0.0)
    for each in sets:
        for name in names:
            if name == PEER:
                score, took = peer(each)
            else:
                result, took = timed(partial(aggregate, *zip(*each.rows, strict=True), name))
                score = accuracy(result, each.gold)
            scores[name].append(score)
            seconds[name] += took
    rows = [(each.name, *(f"{scores[name][n]:.1f}" for name in names)) for n, each in enumerate(sets)]
    rows.append(("mean", *(f"{mean(scores[name]):.2f}" for name in names)))
    rows.append(("CPU seconds", *(f"{seconds[name]:.2f}" for name in names)))
    if with_peer:
        rows.append(("times faster", *(f"{seconds[PEER] / seconds[name]:.1f}" for name in names)))
    return Table("Accuracy from all labels", ("Set", *names), rows)


def adaptive(sets: list[LabelSet], seed: int) -> Table:
    figures = {}
    for each in sets:
        players, decisions = dict[str, int](), defaultdict(list)
        for task, worker, label in each.rows:
            decisions[task].append(Decision(players.setdefault(worker, len(players)), label))
        if len(each.rows) < 5 * len(decisions):
            continue
        labels = sorted({label for _, _, label in each.rows})
        gold = [[each.gold[task]] if task in each.gold else [] for task in decisions]
        items = [Evidence(own) for own in decisions.values()]
        replayed = what_if(items, KINDS["choice"], labels, PRESETS["adaptive"], gold, seed)
        taken = sum(result.decisions for result in replayed.results)
        majority = accuracy(aggregate(*zip(*each.rows, strict=True), "majority"), each.gold)
        summary = replayed.summary
        costs = (len(each.rows) / len(items), taken / len(items), taken / len(each.rows))
        figures[each.name] = (majority, summary.quality, *costs, summary.calibration_error)
    figures["mean"] = tuple(map(mean, zip(*figures.values(), strict=True)))
    header = ("Set", "Majority", "Adaptive", "Labels an item", "Taken", "Share taken", "Calibration error")
    rows = [(name, *(f"{value:.2f}" for value in values)) for name, values in figures.items()]
    return Table("Adaptive replay, against a majority vote of every label", header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-peer", action="store_true", help="do not run crowd-kit")
    parser.add_argument("--no-replay", action="store_true")
    parser.add_argument("--seed", type=int, default=0, help="of the order in which labels are replayed")
    options = parser.parse_args()
    folder = Path(os.environ.get("CROWDGAME_TEST_DATA", "../shared/data")) / "crowd-labels"
    if not folder.is_dir():
        parser.error(f"There is no folder {folder}; set CROWDGAME_TEST_DATA.")
    sets = label_sets(folder)
    print(aggregation(sets, not options.no_peer), flush=True)
    if not options.no_replay:
        print(f"\n{adaptive(sets, options.seed)}")


if __name__ == "__main__":
    main()
