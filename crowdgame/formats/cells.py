"""Writing rows in which users' text is no formula, and reading that text back unchanged.

A cell that a spreadsheet would run gets a leading apostrophe. So does one that looks as if it already had,
which makes the step reversible. Numbers such as -1 and bare signs such as ++ are left as they are.
"""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO
from itertools import islice
from typing import BinaryIO

_FORMULA = re.compile(r"'*+(?![+-]\d*\.?\d+(?:[eE][+-]?\d+)?\Z|[+-]+\Z)(?:[\t\r]|\s*+[=+@-])", re.ASCII)
_STARTS = frozenset("'=+-@ \t\r\n\f\v")
_SUSPECT = re.compile(r"""[\n,]["'\s]*+[=+@-]|"'*[\t\r]|[\n,]'*\t""", re.ASCII)
_BATCH = 500


def escape(text: str) -> str:
    return f"'{text}" if text[:1] in _STARTS and _FORMULA.match(text) else text


def unescape(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def write_rows(stream: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write UTF-8 CSV. Strings are escaped, None is an empty cell, and numbers are written as they are."""
    rest = iter(rows)
    batch: list[Sequence[object]] = [header]
    while batch:
        text = _csv(batch)
        if _SUSPECT.search(f"\n{text}"):  # One search of a batch is much faster than a look at each cell.
            text = _csv([escape(cell) if isinstance(cell, str) else cell for cell in row] for row in batch)
        stream.write(text.encode())
        batch = list(islice(rest, _BATCH))


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
