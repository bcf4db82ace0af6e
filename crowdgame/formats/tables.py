"""CSV, TSV, Excel, JSON Lines and JSON arrays as one stream of rows whose cells are text, as typed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from crowdgame.formats import limits
from crowdgame.formats.decoding import encoding_notices
from crowdgame.formats.records import BadFile, MissingColumn, Notice
from crowdgame.formats.tabular.delimited import delimited_rows
from crowdgame.formats.tabular.header import SAMPLE_ROWS, Row, find_header, plain
from crowdgame.formats.tabular.objects import object_rows
from crowdgame.formats.wording import counted, listed, quoted

# A role, such as "title", to its usual headers: plain, best first, space-separated.
Roles = Mapping[str, str]

WORKBOOKS = (".xlsx", ".xlsm")
_TOTALS = re.compile(r"(?:(?:Grand )?Totals?|Grand total|TOTAL|Sum)\b[\W\d]*")


@dataclass
class Table:
    path: Path
    header: list[str]
    line: int  # Of the header.
    rows: Iterator[Row]  # Never empty, and each as wide as the header.
    sample: list[Row]  # The first rows, as a guide to what a column holds.
    chosen: Mapping[str, str]
    notices: list[Notice]  # Complete once the rows are read.

    def examples(self, column: int) -> list[str]:
        return [value for _, cells in self.sample if column < len(cells) and (value := cells[column].strip())]

    def column_again(self, column: int) -> Iterator[str]:
        """A whole column, read afresh, for when one cell's meaning depends on the others."""
        names = {"": " ".join(map(plain, self.header))}
        return (cells[column] for _, cells in read_table(self.path, names).rows)

    def columns(self, roles: Roles) -> dict[str, int]:
        """Where each role is: under the header that the user chose, or else under a usual one."""
        names = [plain(name) for name in self.header]
        found = {role: self._chosen(name, names) for role, name in self.chosen.items() if role in roles}
        for role, usual in roles.items():
            free = (
                name for name in usual.split() if name in names and names.index(name) not in found.values()
            )
            if role not in found and (name := next(free, None)):
                found[role] = self._only(name, names)
        return found

    def require(self, columns: Mapping[str, int], *roles: str) -> None:
        if missing := [role for role in roles if role not in columns]:
            raise self.lacks(" and no ".join(f"{role!r} column" for role in missing))

    def lacks(self, what: str) -> MissingColumn:
        return MissingColumn(
            self.path, f"There is no {what}. The columns are: {listed(self.header, 20)}.", self.line
        )

    def others(self, columns: Mapping[str, int]) -> list[tuple[str, int]]:
        """The columns that have no role, each under a name of its own."""
        named: dict[str, int] = {}
        for at, name in enumerate(self.header):
            if at not in columns.values():
                named[name if name and name not in named else f"{name or 'column'} {at + 1}"] = at
        return list(named.items())

    def _chosen(self, name: str, names: list[str]) -> int:
        if self.header.count(name) == 1:
            return self.header.index(name)
        if plain(name) not in names:
            raise self.lacks(f"column {quoted(name)}")
        return self._only(plain(name), names)

    def _only(self, name: str, names: list[str]) -> int:
        if names.count(name) > 1:
            raise BadFile(self.path, f"Two columns are named {quoted(name)}. Rename one.", self.line)
        return names.index(name)


def read_table(path: Path, *roles: Roles, chosen: Mapping[str, str] | None = None) -> Table:
    """Open a table. The headers that `roles` and `chosen` name help to find its header and separator."""
    chosen = {role: name for role, name in (chosen or {}).items() if name}
    named = sorted({role for group in roles for role in group if role})
    if named and (unknown := chosen.keys() - set(named)):
        raise BadFile(path, f"A column has no role {quoted(min(unknown))}. Roles: {', '.join(named)}.")
    known = {name for group in roles for usual in group.values() for name in usual.split()}
    known |= {plain(name) for name in chosen.values()}
    if not path.is_file():
        raise BadFile(path, "There is no such file.")
    notices: list[Notice] = []
    suffix = path.suffix.lower()
    objects = suffix in (".jsonl", ".ndjson", ".json")
    if objects:
        rows = object_rows(path)
    elif suffix in WORKBOOKS:
        from crowdgame.formats.tabular.excel import sheet_rows  # openpyxl is slow to import.

        rows = sheet_rows(path, known, notices)
    else:
        rows = delimited_rows(path, known, notices)
    sample = []
    for line, cells in islice(rows, SAMPLE_ROWS):
        if len(cells) > limits.MAX_COLUMNS:
            raise BadFile(path, f"There are more than {limits.MAX_COLUMNS:,} columns.", line)
        sample.append((line, cells))
    if not sample:
        raise BadFile(path, "The file is empty: it has no header and no rows.")
    if suffix not in WORKBOOKS:
        notices += encoding_notices(path)
    at = 0 if objects else find_header(sample, known)
    line, cells = sample[at]
    if at:
        notices.append(Notice(f"{path.name}: left out {counted(at, 'row')} above the header on line {line}."))
    header = [name.strip().lstrip("\ufeff") for name in cells]
    sample = sample[at + 1 :]
    body = _body(path, (line, cells), chain(sample, rows), notices)
    return Table(path, header, line, body, sample, chosen, notices)


def _body(path: Path, header: Row, rows: Iterable[Row], notices: list[Notice]) -> Iterator[Row]:
    names, width = header[1], len(header[1])
    held = None  # A row waits for the next, since the last may be a spreadsheet's totals.
    several = False
    for row in rows:
        line, cells = row
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                cause = (
                    f"The row has {len(cells)} cells but the header has {width}. "
                    "Name every column, and put quotes around text that holds the separator."
                )
                raise BadFile(path, cause, line)
            cells[width:] = []
            cells += [""] * (width - len(cells))
        if cells != names or width == 1:  # Files that were joined repeat their header.
            if held:
                several = True
                yield held
            held = row
    if held is None:
        raise BadFile(path, "There is a header but no rows.", header[0])
    if several and width > 1 and _TOTALS.fullmatch(" ".join(held[1]).strip()):
        notices.append(Notice(f"{path.name}: left out the row of totals on line {held[0]}."))
    else:
        yield held
