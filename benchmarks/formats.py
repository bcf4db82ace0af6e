"""CPU time and peak memory of the table and tag formats, with no database.

python -m benchmarks.formats [--rows N] [--tags N]
"""

import argparse
import csv
import json
import multiprocessing
import resource
import time
from collections import deque
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from crowdgame.formats import registry
from crowdgame.formats.records import (
    Corpus,
    DecisionRecord,
    DocumentRecord,
    InterpretationRecord,
    ItemRecord,
    ReadOptions,
    ResultRecord,
    ReviewRecord,
)
from crowdgame.formats.tabular.labels import read_labels

TEXT = "A sentence of about the usual length, with a comma, for someone's café to label: number {}."
AT = datetime(2024, 3, 1, tzinfo=UTC)
TAGS_PER_ARTWORK = 25


def answered(rows: int) -> Iterator[DocumentRecord]:
    soft = [
        InterpretationRecord("yes", 5, probability=5 / 6),
        InterpretationRecord("no", 1, probability=1 / 6),
    ]
    result, given = (
        ResultRecord(["yes"], 5 / 6, "resolved", 6, soft),
        [DecisionRecord("w", "yes", at=AT, seconds=1.5)],
    )
    for n in range(rows):
        yield DocumentRecord(
            str(n), text=TEXT.format(n), items=[ItemRecord(str(n), decisions=given, result=result)]
        )


def tagged(tags: int) -> Iterator[DocumentRecord]:
    words = [f"tag {n}" for n in range(TAGS_PER_ARTWORK)]
    result = ResultRecord(interpretations=[InterpretationRecord(word, 1, usefulness=0.7) for word in words])
    for n in range(tags // TAGS_PER_ARTWORK):
        given = [DecisionRecord(f"p{(n + at) % 1000}", word, at=AT) for at, word in enumerate(words)]
        item = ItemRecord(
            str(n), decisions=given, reviews=[ReviewRecord("staff", word) for word in words], result=result
        )
        yield DocumentRecord(str(n), "Title", image=f"https://example.org/{n}.jpg", items=[item])


def make_inputs(folder: Path, rows: int) -> None:
    with (folder / "items.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerow(["id", "text"])
        csv.writer(stream).writerows((n, TEXT.format(n)) for n in range(rows))
    with (folder / "items.jsonl").open("w") as stream:
        stream.writelines(json.dumps({"id": n, "text": TEXT.format(n)}) + "\n" for n in range(rows))
    with (folder / "labels.csv").open("w") as stream:
        stream.write("task,worker,label\n")
        stream.writelines(f"t{n // 6},w{n % 997},{n % 3}\n" for n in range(rows))


def read(path: Path, kind: str) -> None:
    deque(registry.read(path, ReadOptions(kind)), maxlen=0)


def write(path: Path, name: str, corpus: Corpus) -> None:
    with path.open("wb") as stream:
        registry.writers(corpus.kind)[name].write(corpus, stream)


def report(name: str, work: Callable[[], object]) -> None:
    start = time.process_time()
    work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{name:36} {time.process_time() - start:7.2f} s {peak:6.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--tags", type=int, default=45_000, help="each with a review")
    sizes = parser.parse_args()
    choice = Corpus("b", "B", "choice", partial(answered, sizes.rows))
    tagging = Corpus("b", "B", "tagging", partial(tagged, sizes.tags))
    with TemporaryDirectory() as name:
        folder = Path(name)
        make_inputs(folder, sizes.rows)
        cases: dict[str, Callable[[], object]] = {"read_labels": partial(read_labels, folder / "labels.csv")}
        for format, file in {
            "csv": "results.csv",
            "jsonl": "results.jsonl",
            "decisions": "decisions.csv",
        }.items():
            cases[f"write {format}"] = partial(write, folder / file, format, choice)
        for file in ("items.csv", "items.jsonl", "labels.csv", "decisions.csv"):
            cases[f"read {file}"] = partial(read, folder / file, "choice")
        for format, file in {"web-annotation": "tags.jsonld", "turtle": "tags.ttl"}.items():
            cases[f"write {format}"] = partial(write, folder / file, format, tagging)
            cases[f"read {format}"] = partial(read, folder / file, "tagging")
        for case in cases.items():  # A process each, so that the peaks are their own.
            process = multiprocessing.Process(target=report, args=case)
            process.start()
            process.join()


if __name__ == "__main__":
    main()
