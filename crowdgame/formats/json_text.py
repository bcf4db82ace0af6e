"""Text to JSON, within the limits."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from crowdgame.formats import limits
from crowdgame.formats.decoding import open_text, read_text
from crowdgame.formats.records import BadFile

BLOCK = limits.MB

_STRING_OR_BRACKET = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[\[\]{}]', re.DOTALL)
_SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_ESCAPE = re.compile(r"\\ud[89ab]..\\ud[c-f]..|(\\u0000|\\ud[89a-f]..)|\\.", re.IGNORECASE)
_SPACE = re.compile(r"\s*")
_PLAIN = json.JSONDecoder()
_AS_TYPED = json.JSONDecoder(parse_float=str, parse_constant=lambda _: None)


def parse_json(text: str, file: str | Path, line: int = 1) -> Any:
    """One JSON value. `line` is where the text starts in its file."""
    _check_json(text, file, line)
    try:
        return _PLAIN.decode(text)
    except (ValueError, RecursionError) as error:
        raise _bad_json(error, file, line) from None


def read_json(path: Path) -> Any:
    return parse_json(read_text(path), path)


def json_values(path: Path) -> Iterator[tuple[int, Any]]:
    """Stream (line, value) from JSON Lines, or from one array. Decimals stay text, as typed."""
    # Not ijson: it gives no line numbers, and respells a number such as 1e3.
    with open_text(path) as stream:
        text, at, counted, line = "", 0, 0, 1
        expected = "first"  # Then "line" in JSON Lines; in an array "element", "comma" and at last "end".
        while True:
            at = _SPACE.match(text, at).end()  # type: ignore[union-attr]
            line += text.count("\n", counted, at)
            counted = at
            if at == len(text):
                text, at, counted = stream.read(BLOCK), 0, 0
                if text:
                    continue
                if expected in ("element", "comma"):
                    raise BadFile(path, "This is not valid JSON: the array is never closed.", line)
                return
            if step := _ARRAY_STEPS.get((expected, text[at])):
                expected, at = step, at + 1
                continue
            if expected in ("comma", "end"):
                raise BadFile(path, f"This is not valid JSON: {text[at]!r} is out of place.", line)
            try:
                value, end = _AS_TYPED.raw_decode(text, at)
            except (ValueError, RecursionError) as error:
                text, at, counted = text[at:], 0, 0
                if not _cut_short(error) or not (more := stream.read(max(BLOCK, len(text)))):
                    # A row that is cut short fails only where the next one starts, but the fault is its own.
                    row, _, rest = text.partition("\n")
                    parse_json(row if rest.startswith("{") or not rest.strip() else text, path, line)
                    raise _bad_json(error, path, line) from None
                if len(text) > limits.MAX_TEXT_BYTES:
                    size = limits.megabytes(limits.MAX_TEXT_BYTES)
                    raise BadFile(path, f"One JSON value is over {size}.", line) from None
                text += more
                continue
            if end - at > 2 * limits.MAX_DEPTH or _SUSPECT_ESCAPE.search(text, at, end):
                _check_json(text[at:end], path, line)
            yield line, value
            expected, at = "comma" if expected == "element" else "line", end


_ARRAY_STEPS = {
    ("first", "["): "element",
    ("element", "]"): "end",
    ("comma", "]"): "end",
    ("comma", ","): "element",
}


def _cut_short(error: Exception) -> bool:
    if not isinstance(error, json.JSONDecodeError):
        return False
    return error.msg.startswith("Unterminated") or len(error.doc) - error.pos < len("\\ud83d\\udca9") + 1


def _check_json(text: str, file: str | Path, line: int) -> None:
    if text.count("[") + text.count("{") > limits.MAX_DEPTH:
        depth = 0
        for token in _STRING_OR_BRACKET.finditer(text):
            depth += (text[token.start()] in "[{") - (text[token.start()] in "]}")
            if depth > limits.MAX_DEPTH:
                cause = f"The JSON is nested more than {limits.MAX_DEPTH} deep."
                raise BadFile(file, cause, line + text.count("\n", 0, token.start()))
    if "\\u" in text and _SUSPECT_ESCAPE.search(text):
        for escape in _ESCAPE.finditer(text):
            if escape[1]:
                cause = f"{escape[1]} is a NUL or half a surrogate pair, which cannot be stored."
                raise BadFile(file, cause, line + text.count("\n", 0, escape.start()))


def _bad_json(error: Exception, file: str | Path, line: int) -> BadFile:
    if isinstance(error, json.JSONDecodeError):
        return BadFile(
            file, f"This is not valid JSON: {error.msg.removesuffix(' at')}.", line + error.lineno - 1
        )
    return BadFile(file, "The JSON holds a number that is too long, or is nested too deep.", line)
