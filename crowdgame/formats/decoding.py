"""Bytes to text, and text to JSON, within the limits."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from charset_normalizer import from_bytes

from crowdgame.formats import limits
from crowdgame.formats.records import BadFile

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
SAVE_AS_UTF8 = "Save it as UTF-8 text."
BLOCK = limits.MB

_ASCII = bytes(range(128))
_STRING_OR_BRACKET = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[\[\]{}]', re.DOTALL)
_SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_ESCAPE = re.compile(r"\\ud[89ab]..\\ud[c-f]..|(\\u0000|\\ud[89a-f]..)|\\.", re.IGNORECASE)
_SPACE = re.compile(r"\s*")
_PLAIN = json.JSONDecoder()
_AS_TYPED = json.JSONDecoder(parse_float=str, parse_constant=lambda _: None)


def encoding_of(path: Path) -> str:
    with path.open("rb") as stream:
        # Only the first run of bytes past ASCII is judged, so one bad byte later cannot garble a whole file.
        while (block := stream.read(BLOCK)) and block.isascii():
            pass
        stream.seek(-len(block.lstrip(_ASCII)), os.SEEK_CUR)
        sample = bytearray(stream.read(4))
        while not sample[-2:].isascii() and len(sample) < 16 * limits.MB and (more := stream.read(2)):
            sample += more
    # Judging one byte for "mess" leaves the first encoding that decodes; judging more misreads short files.
    match = from_bytes(
        bytes(sample),
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise BadFile(path, f"This is not text in UTF-8, UTF-16 or Windows-1252. {SAVE_AS_UTF8}")
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


@contextmanager
def open_text(
    path: Path, newline: str | None = None, longest: int = limits.MAX_TEXT_BYTES
) -> Iterator[TextIO]:
    """A stream over a file that has been checked to hold only text that a database can store."""
    encoding = encoding_of(path)
    with path.open(encoding=encoding, errors="surrogateescape") as stream:
        line, width = 1, 0
        try:
            while block := stream.read(BLOCK):
                check_text(block, path, line)
                line += block.count("\n")
                width = len(block) - block.rfind("\n") + (0 if "\n" in block else width)
                if width > longest:
                    raise BadFile(path, f"A line is over {limits.megabytes(longest)}.", line)
        except UnicodeError:
            raise BadFile(path, f"The text is damaged or cut short. {SAVE_AS_UTF8}") from None
    with path.open(encoding=encoding, newline=newline) as stream:
        yield stream


def check_text(text: str, file: str | Path, line: int = 1) -> None:
    """Refuse NUL and lone surrogates, which PostgreSQL cannot store. `line` is where the text starts."""
    if (at := text.find("\0")) >= 0:
        cause = f"There is a NUL character, so this is not plain text. {SAVE_AS_UTF8}"
        raise BadFile(file, cause, line + text.count("\n", 0, at))
    try:
        text.encode()
    except UnicodeEncodeError as error:
        cause = f"There are bytes that are no character in the file's encoding. {SAVE_AS_UTF8}"
        raise BadFile(file, cause, line + text.count("\n", 0, error.start)) from None


def check_size(path: Path, limit: int = limits.MAX_TEXT_BYTES) -> None:
    if path.stat().st_size > limit:
        raise BadFile(path, f"The file is over the limit of {limits.megabytes(limit)} for its type.")


def read_text(path: Path) -> str:
    """The whole file, with no byte-order mark and its line ends as they are."""
    check_size(path)
    with open_text(path, newline="") as stream:
        return stream.read()


def read_head(path: Path, size: int = 65_536) -> str:
    """The start of a file, unchecked, to tell its format by."""
    with path.open(encoding=encoding_of(path), errors="replace") as stream:
        return stream.read(size)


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
