"""Tag usefulness: quality on public data, a shuffled control, the review queue, and speed.

python -m benchmarks.usefulness [--seeds 10]
python -m benchmarks.usefulness --speed 45733 [--reviewed 0.5]
"""

import argparse
import os
import resource
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from benchmarks import tag_data
from reputation.usefulness.comparison import Comparison, compare
from reputation.usefulness.curve import review_curve
from reputation.usefulness.prediction import predict
from validation.tables import Table, figure

FILES = {"manynames.csv": "en", "steve-excerpt.csv": "en", "sealincmedia.rdf": "nl"}


def averaged(title: str, comparisons: Iterable[Comparison]) -> Table:
    runs, rows = list(comparisons), []
    for scores in zip(*(run.scores for run in runs), strict=True):
        measures = np.array([(s.auc, s.balanced_accuracy, s.useful.f1, s.not_useful.f1) for s in scores]).T
        rows.append((scores[0].model, *(f"{m.mean():.3f} ({m.min():.2f}–{m.max():.2f})" for m in measures)))
    header = ("Model", "AUC", "Balanced accuracy", "Useful F1", "Not-useful F1")
    return Table(f"{title}: mean and range over {len(runs)} seeds", header, rows, runs[0].note)


def quality(data: Path, folder: Path, seeds: range) -> Iterable[Table]:
    collections = {name: tag_data.read(data / name, language) for name, language in FILES.items()}
    for name, collection in collections.items():
        yield averaged(name, (compare(collection, folder, seed) for seed in seeds))
    names = collections["manynames.csv"]
    yield averaged(
        "manynames.csv, shuffled", (compare(tag_data.shuffled(names, n), folder, n) for n in seeds)
    )
    curves = [review_curve(names, folder, steps=10, seed=seed) for seed in seeds]
    shares = np.mean(
        [[(point.reviewed, point.queue, point.random) for point in curve] for curve in curves], axis=0
    )
    rows = [[figure(100 * share, 0, "%") for share in point] for point in shares[1:]]
    yield Table("manynames.csv: bad tags found", ("Reviewed", "Queue", "Random order"), rows)


def speed(size: int, reviewed: float, folder: Path) -> str:
    collection = tag_data.simulated(size, reviewed)
    start = time.process_time()
    predictions = predict(collection, folder).predictions
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return (
        f"{size:,} simulated annotations, {len({each.tag for each in predictions}):,} distinct tags, "
        f"{len(predictions):,} predictions, {len(collection.verdicts):,} reviewed: "
        f"{seconds:.1f} s of CPU with WordNet's first load, {peak:.0f} MB at peak"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument(
        "--speed", type=int, metavar="ANNOTATIONS", help="time training and predicting instead"
    )
    parser.add_argument(
        "--reviewed", type=float, default=0.5, help="the share of simulated tags with a verdict"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.speed:
            print(speed(options.speed, options.reviewed, Path(folder)))
            return
        data = Path(os.environ.get("CROWDGAME_TEST_DATA", "../shared/data")) / "tags"
        for table in quality(data, Path(folder), range(options.seeds)):
            print(table, end="\n\n")


if __name__ == "__main__":
    main()
