"""Rows from an Excel workbook, with each cell as the sheet shows it.

calamine is much faster than openpyxl, but gives no number formats, so an id shown as 007 would become 7.
"""

import re
import warnings
import zipfile
from collections.abc import Collection, Iterator
from contextlib import closing
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal
from itertools import islice
from pathlib import Path
from typing import Any

from openpyxl import load_workbook

from crowdgame.formats import limits
from crowdgame.formats.archives import check_zip
from crowdgame.formats.cells import unescape
from crowdgame.formats.decoding import check_text
from crowdgame.formats.records import BadFile, Notice
from crowdgame.formats.tabular.header import SAMPLE_ROWS, Row, find_header, recognised
from crowdgame.formats.wording import listed, quoted

LAST_ROW = 1_048_576  # Excel's own.
_NUMBER_FORMAT = re.compile(r"(\+?)(#,##)?(0+)(?:\.(0+))?(%?)(?:[_;].*)?")
_CHARACTER = re.compile(r"_x(00[01][0-9A-F])_")  # How a workbook stores a control character.


def sheet_rows(path: Path, known: Collection[str], notices: list[Notice]) -> Iterator[Row]:
    """The rows of the visible sheet whose header names the most known columns."""
    limits.check_size(path)
    try:
        with zipfile.ZipFile(path) as archive:
            check_zip(path, archive)
        with warnings.catch_warnings(action="ignore"):
            workbook = load_workbook(path, read_only=True, data_only=True, keep_links=False)
        with closing(workbook):
            fits = {}
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # Some programs state a wrong size.
                if sheet.sheet_state == "visible" and (rows := list(islice(_rows(path, sheet), SAMPLE_ROWS))):
                    fits[sheet.title] = recognised(rows[find_header(rows, known)][1], known)
            if not fits:
                return
            best = max(fits, key=fits.__getitem__)
            if others := [title for title in fits if title != best]:
                notices.append(
                    Notice(f"{path.name}: read the sheet {quoted(best)} and not {listed(others)}.")
                )
            yield from _rows(path, workbook[best])
    except (BadFile, PermissionError):
        raise
    except Exception:  # openpyxl raises many types on damaged data.
        cause = "This is not an Excel workbook, or it is damaged or protected by a password."
        raise BadFile(path, cause) from None


def _rows(path: Path, sheet: Any) -> Iterator[Row]:
    for line, row in enumerate(sheet.iter_rows(), 1):
        if line > LAST_ROW:
            raise BadFile(path, f"The sheet has more than {LAST_ROW:,} rows.")
        cells = [_shown(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if (joined := "".join(cells)).strip():
            if max(map(len, cells)) > limits.MAX_CELL_CHARACTERS:
                raise BadFile(path, f"A cell is over {limits.MAX_CELL_CHARACTERS:,} characters.", line)
            check_text(joined.replace("\n", ""), path, line)
            yield line, cells


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return unescape(_CHARACTER.sub(lambda code: chr(int(code[1], 16)), value) if "_x" in value else value)
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time) or not isinstance(value, int | float):
        return str(value)
    parts = _NUMBER_FORMAT.fullmatch(cell.number_format)
    if not parts:
        return str(value) if isinstance(value, int) else f"{value:.15g}"
    plus, grouped, whole, decimals, percent = parts.groups("")
    number = Decimal(str(value)) * (100 if percent else 1)
    number = number.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP, Context(prec=400))
    width = len(whole) + len(decimals) + bool(decimals)
    sign = "-" if number < 0 else plus * (number > 0)
    return f"{sign}{abs(number):0{width}{',' * bool(grouped)}f}{percent}"
