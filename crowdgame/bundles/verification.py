"""Recomputing a bundle's results from its decisions, with the same `Judge` that the live game uses."""

import hashlib
import math
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson

from annotation.kinds import KINDS
from crowdgame.bundles import layout
from crowdgame.bundles.figures import Figures
from crowdgame.bundles.layout import Line
from crowdgame.exports.judging import shown_result
from crowdgame.formats import limits
from crowdgame.formats.records import BadFile, ResultRecord
from crowdgame.formats.zips import DAMAGE, check_release, newer, reopened
from validation.evidence import Evidence
from validation.judge import Judge
from validation.policy import Policy, Scoring
from validation.reliability import Parameters

MAX_SHOWN = 10
ROUNDING = 1e-9  # Another machine's logarithm may differ in its last bit.


@dataclass
class Report:
    items: int = 0
    decisions: int = 0
    rounded: int = 0  # Results and figures that differ only by `ROUNDING`.
    different: int = 0
    differences: list[str] = field(default_factory=list)  # The first few.

    def compare(self, what: str, stored: Line, recomputed: Line) -> None:
        if stored == recomputed:
            return
        names = [name for name in recomputed | stored if not _close(stored.get(name), recomputed.get(name))]
        if names:
            self.add(
                f"{what}: {names[0]} is {stored.get(names[0])}, but recomputes as {recomputed.get(names[0])}."
            )
        else:
            self.rounded += 1

    def add(self, difference: str) -> None:
        self.different += 1
        if len(self.differences) < MAX_SHOWN:
            self.differences.append(difference)


def _close(one: Any, other: Any) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=ROUNDING, abs_tol=ROUNDING)
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_close(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_close, one, other))
    return bool(one == other)


def _whole(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > limits.MAX_TEXT_BYTES:
        raise ValueError(f"{name} is larger than {limits.megabytes(limits.MAX_TEXT_BYTES)}")
    return archive.read(name)


def _lines(archive: zipfile.ZipFile, name: str) -> Iterator[Line]:
    with archive.open(name) as entry:
        for number, line in enumerate(iter(lambda: entry.readline(limits.MAX_TEXT_BYTES), b""), 1):
            try:
                yield orjson.loads(line)
            except orjson.JSONDecodeError as error:
                raise BadFile(name, f"This is not valid JSON: {error.msg}.", number) from error


class _ByItem:
    """A file whose lines follow the order of the documents' items."""

    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self.name, self._lines = name, _lines(archive, name)
        self.ahead = next(self._lines, None)

    def take(self, document: str, item: str) -> list[Line]:
        found = []
        while self.ahead is not None and self.ahead["item"] == item and self.ahead["document"] == document:
            found.append(self.ahead)
            self.ahead = next(self._lines, None)
        return found


def verify(path: Path, progress: Callable[[str], object] = str) -> Report:
    """Raises `BadFile` for a file that cannot be read as a bundle."""
    with path.open("rb") as file:
        try:
            archive = reopened(file)
            manifest = orjson.loads(_whole(archive, layout.MANIFEST))
            check_release(path, manifest, layout.NAME, layout.FORMAT)
            report = Report()
            _check_files(archive, manifest, report)
            _recompute(path, archive, report, progress)
        except BadFile:
            raise
        except DAMAGE as error:
            raise BadFile(path, f"This is not a release bundle, or it is damaged ({error}).") from error
    return report


def _check_files(archive: zipfile.ZipFile, manifest: Line, report: Report) -> None:
    if sum(entry.file_size for entry in archive.infolist()) > 4 * limits.MAX_UNPACKED_BYTES:
        raise ValueError(f"it unpacks to more than {limits.megabytes(4 * limits.MAX_UNPACKED_BYTES)}")
    for name in sorted(set(archive.namelist()) - {*manifest["files"], layout.MANIFEST}):
        report.add(f"{name} is not in the manifest.")
    for name, expected in manifest["files"].items():
        with archive.open(name) as entry:
            if hashlib.file_digest(entry, "sha256").hexdigest() != expected:  # type: ignore[call-overload]
                report.add(f"{name} has changed since it was exported.")


def _judge(path: Path, archive: zipfile.ZipFile, rules: Line) -> Judge:
    if rules["kind"] not in KINDS:
        raise newer(path, f"it is of the kind {rules['kind']}")
    policy = Policy(**rules["policy"] | {"scoring": Scoring(rules["policy"]["scoring"])})
    fitted = layout.MODEL in archive.namelist()
    parameters = Parameters.from_bytes(_whole(archive, layout.MODEL)) if fitted else None
    return Judge(policy, KINDS[rules["kind"]], rules["labels"], parameters)


def _recompute(
    path: Path, archive: zipfile.ZipFile, report: Report, progress: Callable[[str], object]
) -> None:
    rules = orjson.loads(_whole(archive, layout.POLICY))
    judge = _judge(path, archive, rules)
    kind, figures = judge.kind, Figures(judge.kind)
    players = {
        line["player"]: (number, line["excluded"])
        for number, line in enumerate(_lines(archive, layout.PLAYERS))
    }
    files = decisions, reviews, results = [
        _ByItem(archive, name) for name in (layout.DECISIONS, layout.REVIEWS, layout.RESULTS)
    ]
    for document in _lines(archive, layout.DOCUMENTS):
        source = layout.source_of(document, rules["labels"], rules["language"])
        for item in document["items"]:
            place = {"document": document["document"], "item": item["item"]}
            made = [layout.decision_of(line, players) for line in decisions.take(**place)]
            own, result = reviews.take(**place), ResultRecord()
            verdicts, read = (layout.verdicts_of(own, kind, bulk) for bulk in (True, False))
            if made or verdicts:
                crowd = judge(Evidence(made, kind.prior(source, item["item"])))
                result = shown_result(crowd, verdicts, kind, rules["answers"], rules["min_confidence"])
                if document["role"] == "corpus" and not item["hidden"]:
                    figures.add(crowd, read)
            what, stored = f"Item {item['item']} of {document['document']}", results.take(**place)
            if len(stored) == 1:
                report.compare(what, stored[0], place | layout.result_line(result, kind, read))
            else:
                report.add(f"{what} has {len(stored)} results where it belongs.")
            report.items += 1
            report.decisions += len(made)
            if not report.items % 1000:
                progress(f"Recomputed {report.items:,} items")
    for each in files:
        if each.ahead is not None:
            report.add(f"{each.name} names item {each.ahead['item']}, which is unknown or out of order.")
    report.compare(layout.AGREEMENT, orjson.loads(_whole(archive, layout.AGREEMENT)), figures.as_json())
