"""Rows of text with commas, tabs, semicolons or bars between the cells."""

import csv
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import Any

from crowdgame.formats import limits
from crowdgame.formats.cells import unescape
from crowdgame.formats.decoding import open_text
from crowdgame.formats.records import BadFile, Notice
from crowdgame.formats.tabular.header import SAMPLE_ROWS, Row, find_header, recognised

SEPARATORS = ",\t;|"
_FENCE = re.compile(r"```\w*\s*")  # Around a table that was pasted from Markdown.

csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_CELL_CHARACTERS))


def delimited_rows(path: Path, known: Collection[str], notices: list[Notice]) -> Iterator[Row]:
    with open_text(path, newline="", longest=limits.MAX_ROW_BYTES) as stream:
        sample = stream.read(limits.MB // 4)
        separator = max(SEPARATORS, key=lambda separator: _fit(path, sample, separator, known))
        dialect: dict[str, Any] = {"delimiter": separator, "strict": True}
        if rows := _sample_rows(path, sample, separator):
            names = [name for name in rows[find_header(rows, known)][1][1:] if name]
            if names and all(name.startswith(" ") for name in names):  # Typed as: id, text
                dialect["skipinitialspace"] = True
        if separator == "\t":  # Programs often write TSV with no quoting, and quotes as part of the text.
            stream.seek(0)
            try:
                deque(csv.reader(stream, **dialect), maxlen=0)
            except csv.Error:
                dialect["quoting"] = csv.QUOTE_NONE
                notices.append(
                    Notice(f"{path.name}: its quotes do not enclose cells, so they are kept as text.")
                )
        stream.seek(0)
        yield from _rows(path, stream, dialect)


def _rows(path: Path, lines: Iterable[str], dialect: dict[str, Any]) -> Iterator[Row]:
    reader, line = csv.reader(lines, **dialect), 1
    try:
        for cells in reader:
            joined = "".join(cells)
            if joined.strip(" \t\r\n\xa0\x1a") and not (joined[0] == "`" and _FENCE.fullmatch(joined)):
                yield line, list(map(unescape, cells)) if "'" in joined else cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = 'A quote is never closed, or is out of place. Write a quote inside quoted text as "".'
        if "field limit" in str(error):
            cause = f"A cell is over {limits.MAX_CELL_CHARACTERS:,} characters, or a quote is never closed."
        raise BadFile(path, cause, line) from None


def _sample_rows(path: Path, sample: str, separator: str) -> list[Row]:
    with suppress(BadFile):
        return list(islice(_rows(path, StringIO(sample, newline=""), {"delimiter": separator}), SAMPLE_ROWS))
    return []


def _fit(path: Path, sample: str, separator: str, known: Collection[str]) -> tuple[float, ...]:
    """How well a separator explains the file: known headers first, then rows as wide as their header."""
    rows = _sample_rows(path, sample, separator)
    if not rows:
        return ()
    at = find_header(rows, known)
    header = rows[at][1]
    even = sum(len(cells) == len(header) for _, cells in rows[at:]) / len(rows[at:])
    # Dropping punctuation turns the unsplit header "item;id" into a known name.
    split = len(header) > 1 or not any(other in header[0] for other in SEPARATORS)
    return (
        split * recognised(header, known),
        len(header) > 1 and even > 0.8 and at < len(rows) / 2,
        split,
        even,
        len(header),
    )
