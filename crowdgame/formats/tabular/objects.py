"""Rows from JSON objects: one on each line, or an array of them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from crowdgame.formats import limits
from crowdgame.formats.json_text import json_values
from crowdgame.formats.records import BadFile
from crowdgame.formats.tabular.header import Row

WRAPPERS = ("data", "items", "records", "rows", "results", "objects")


class Nested(str):
    """A cell that holds a list or an object: its JSON text, with the value itself at hand."""

    value: Any


def object_rows(path: Path) -> Iterator[Row]:
    """The names of all fields, then each object. Any object may bring a new field, hence two passes."""
    fields: dict[str, Any] = {}
    for line, entry in _objects(path):
        fields |= entry
        if len(fields) > limits.MAX_COLUMNS:
            raise BadFile(path, f"There are more than {limits.MAX_COLUMNS:,} different fields.", line)
    if not fields:
        return
    names = list(fields)
    yield 1, names
    for line, entry in _objects(path):
        cells = [value if type(value) is str else _cell(value) for value in map(entry.get, names)]
        if any(cells):
            yield line, cells


def _objects(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    for line, value in json_values(path):
        for entry in _unwrapped(value):
            if not isinstance(entry, dict):
                raise BadFile(path, 'Each row must be a JSON object, such as {"id": 1, "text": "…"}.', line)
            # Label Studio and many APIs keep a row's fields under "data".
            if type(entry.get("data")) is dict:
                entry.update(entry.pop("data"))
            yield line, entry


def _unwrapped(value: Any) -> list[Any]:
    """APIs answer with their rows inside one object, as in {"total": 2, "data": [{…}, {…}]}."""
    if type(value) is dict and "id" not in value and "text" not in value:
        for name in WRAPPERS:
            if name in value and type(rows := value[name]) is list and rows and type(rows[0]) is dict:
                return rows
    return [value]


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if type(value) is int:
        return str(value)
    if type(value) is bool:
        return "true" if value else "false"
    cell = Nested(json.dumps(value, ensure_ascii=False) if value else "")
    cell.value = value
    return cell
