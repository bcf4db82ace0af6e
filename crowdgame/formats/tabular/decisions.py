"""The table of one decision a row, `task,worker,label`, as other crowd tools keep it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from functools import cached_property
from typing import BinaryIO

from crowdgame.formats.cells import write_rows
from crowdgame.formats.moments import day_comes_first, moment
from crowdgame.formats.records import (
    BadFile,
    Corpus,
    DecisionRecord,
    DocumentRecord,
    ItemRecord,
    Notice,
    PlayerRecord,
    Record,
)
from crowdgame.formats.tables import Table
from crowdgame.formats.tabular.values import MISSING, flag, number
from crowdgame.formats.wording import counted, listed, quoted

WORKERS = "worker workerid player playerid annotator annotatorid rater raterid coder coderid"
ROLES = {
    "task": "task taskid item itemid question questionid unitid hitid instanceid id",
    "worker": f"{WORKERS} user userid username",
    "label": "label answer response annotation choice category class",
    "document": "document documentid",
    "mode": "mode",
    "agree": "agree",
    "time": "time timestamp createdat created submittime datetime date",
    "seconds": "seconds duration worktimeinseconds leadtime",
    "rating": "rating workerrating playerrating userrating",
    "prompted": "prompted",
    "excluded": "excluded",
    "reinstated": "reinstated",
}
HEADER = (
    "task worker label mode agree document interpretation time seconds rating prompted excluded reinstated"
).split()
_VALIDATES = {"": False, "a": False, "annotate": False, "annotation": False}
_VALIDATES |= {"v": True, "validate": True, "validation": True}
_MOST_PER_RECORD = 1000


class Cells:
    """Reads the optional cells of a decision's row. A bad one raises ValueError with the cause."""

    def __init__(self, table: Table, columns: Mapping[str, int]) -> None:
        self.table, self.columns = table, columns
        self.optional = not columns.keys().isdisjoint(("mode", "time", "seconds", "rating", "prompted"))
        examples = table.examples(columns["rating"]) if "rating" in columns else []
        # Ratings are in percent, but other tools give shares.
        shares = [example.replace(",", ".") for example in examples if example.lower() not in MISSING]
        self.shares = any(share.startswith("0.") for share in shares) and all(
            share.startswith(("0.", "1.0")) or share in ("0", "1") for share in shares
        )

    def get(self, cells: list[str], role: str) -> str:
        return cells[self.columns[role]].strip() if role in self.columns else ""

    def decision(self, cells: list[str], player: str, answer: str) -> DecisionRecord:
        if not self.optional:
            return DecisionRecord(player, answer)
        validation = self.validates(cells)
        agree = flag(self.get(cells, "agree"), "agree") if validation else True
        if agree is None:
            raise ValueError("A validation needs yes or no in a column named agree.")
        seconds = number(self.get(cells, "seconds"), "seconds")
        prompted = bool(flag(self.get(cells, "prompted"), "prompted"))
        return DecisionRecord(
            player, answer, validation, agree, self.at(cells), seconds, self.rating(cells), prompted
        )

    def validates(self, cells: list[str]) -> bool:
        if (mode := self.get(cells, "mode").lower()) not in _VALIDATES:
            raise ValueError(f"mode is {quoted(mode)}, but must be annotate or validate.")
        return _VALIDATES[mode]

    def rating(self, cells: list[str]) -> float | None:
        cell = self.get(cells, "rating")
        if not self.shares:
            return number(cell.removesuffix("%"), "rating", 100)
        share = number(cell, "rating", 1)
        return share and round(share * 100, 10)

    def at(self, cells: list[str]) -> datetime | None:
        cell = self.get(cells, "time")
        return None if cell.lower() in MISSING else moment(cell, lambda: self._day_first)

    @cached_property
    def _day_first(self) -> bool | None:
        orders = set(map(day_comes_first, self.table.column_again(self.columns["time"]))) - {None}
        return orders.pop() if len(orders) == 1 else None


def unanswered(table: Table, lines: list[int]) -> list[Notice]:
    if not lines:
        return []
    return [
        Notice(
            f"{table.path.name}: left out {counted(len(lines), 'row')} with no label (line {listed(lines)})."
        )
    ]


def grouped(
    table: Table,
    columns: Mapping[str, int],
    add: Callable[[DocumentRecord, list[str]], None],
    no_task: str = "",
) -> Iterator[Record]:
    """A record for each run of rows on one task, filled by `add`. Rows with no task go under `no_task`."""
    task, document, label = columns.get("task"), columns.get("document"), columns["label"]
    record, size, empty = None, 0, []
    marks = [role for role in ("reinstated", "excluded") if {role, "worker"} <= columns.keys()]
    excluded: dict[str, bool] = {}
    for line, cells in table.rows:
        key = (cells[task].strip() if task is not None else "") or no_task
        if not key:
            raise BadFile(table.path, "The row has no task.", line)
        if not cells[label].strip():
            empty.append(line)
            continue
        parent = (cells[document].strip() if document is not None else "") or key
        if record is None or key != record.items[0].key or parent != record.key or size >= _MOST_PER_RECORD:
            if record:
                yield record
            record, size = DocumentRecord(parent, items=[ItemRecord(key)], line=line), 0
        size += 1
        try:
            add(record, cells)
            for role in marks:
                if flag(cells[columns[role]], role) and (player := cells[columns["worker"]].strip()):
                    excluded[player] = role == "excluded"
        except ValueError as error:
            raise BadFile(table.path, str(error), line) from None
    if record is None:
        raise BadFile(table.path, f"Every row is empty under {quoted(table.header[label])}.")
    yield record
    yield from unanswered(table, empty)
    yield from (PlayerRecord(player, excluded=out) for player, out in excluded.items())


def write(corpus: Corpus, stream: BinaryIO) -> list[str]:
    reinstated = {player.key for player in corpus.players() if player.excluded is False}
    write_rows(stream, HEADER, _rows(corpus.documents(), reinstated))
    return []


def _rows(documents: Iterable[DocumentRecord], reinstated: set[str]) -> Iterator[tuple[object, ...]]:
    for document in documents:
        for item in document.items:
            for each in item.decisions:
                yield (
                    item.key,
                    each.player,
                    each.answer,
                    "validate" if each.validation else "annotate",
                    ("yes" if each.agree else "no") if each.validation else "",
                    document.key,
                    each.canonical or each.answer,
                    each.at and each.at.isoformat(),
                    each.seconds,
                    each.rating,
                    "yes" if each.prompted else "no",
                    "yes" if each.excluded else "no",
                    "yes" if each.player in reinstated else "no",
                )
