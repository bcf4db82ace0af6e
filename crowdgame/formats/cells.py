"""Writing rows in which users' text is no formula, and reading that text back unchanged.

A cell that a spreadsheet would run gets a leading apostrophe. So does one that looks as if it already had,
which makes the step reversible. Numbers such as -1 and bare signs such as ++ are left as they are.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, BinaryIO

_FORMULA = re.compile(r"'*+(?![+-]\d*\.?\d+(?:[eE][+-]?\d+)?\Z|[+-]+\Z)(?:[\t\r]|\s*+[=+@-])", re.ASCII)
_STARTS = frozenset("'=+-@ \t\r\n\f\v")
_SUSPECT = re.compile(r"\0['=+@\s-]", re.ASCII)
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
        # By column, since most need no look at each cell. The csv module takes twice as long.
        columns = map(_column, zip(*batch, strict=True))
        stream.write(("\r\n".join(map(",".join, zip(*columns, strict=True))) + "\r\n").encode())
        batch = list(islice(rest, _BATCH))


def _column(cells: Sequence[Any]) -> Sequence[str]:
    try:
        joined = "\0".join(("", *cells))
    except TypeError:
        return [
            "" if cell is None else _quoted(escape(cell)) if isinstance(cell, str) else str(cell)
            for cell in cells
        ]
    if _SUSPECT.search(joined):
        cells = list(map(escape, cells))
    return cells if _quoted(joined) is joined else list(map(_quoted, cells))


def _quoted(text: str) -> str:
    if "," in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
