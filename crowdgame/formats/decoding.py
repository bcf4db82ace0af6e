"""Bytes to text that a database can store."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TextIO

from chardetng_py import EncodingDetector

from crowdgame.formats import limits
from crowdgame.formats.records import BadFile, Notice

SAVE_AS_UTF8 = "Save it as UTF-8 text."
WESTERN = "windows-1252"
_MARKS = {codecs.BOM_UTF8[:2]: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_GARBLED = re.compile("Ã[¡-¿]|â€")  # UTF-8's accents and quotes, as Windows-1252 shows them.
_PAGE = 16_384
_BLOCK, _SAMPLE_BLOCKS = 64, 8  # More would let a column of £ or × pass for Japanese.


def encoding_of(path: Path) -> str:
    with path.open("rb") as stream:
        pages = (page for page in iter(partial(stream.read, _PAGE), b"") if not page.isascii())
        blocks = (page[at : at + _BLOCK] for page in pages for at in range(0, len(page), _BLOCK))
        sample = b"".join(islice((block for block in blocks if not block.isascii()), _SAMPLE_BLOCKS))
        (detector := EncodingDetector()).feed(sample, last=next(blocks, None) is None)
    # On only a few different characters, and with no country to go by, the detector takes £ for Polish Ł.
    unusual = [byte for byte in sample if byte > 127]
    country = None if len(unusual) >= 16 and len(set(unusual)) >= 5 else b"uk"
    encoding = _MARKS.get(sample[:2]) or detector.guess(tld=country, allow_utf8=True).lower()
    if encoding != WESTERN and not encoding.startswith("utf"):
        raise BadFile(
            path, f"It is not UTF-8, UTF-16 or Windows-1252, but perhaps {encoding}. {SAVE_AS_UTF8}"
        )
    return encoding


def encoding_notices(path: Path) -> list[Notice]:
    notice = Notice(f"{path.name} was read as Windows-1252. If letters look wrong, save it as UTF-8.")
    return [notice] if encoding_of(path) == WESTERN else []


@contextmanager
def open_text(
    path: Path, newline: str | None = None, longest: int = limits.MAX_TEXT_BYTES
) -> Iterator[TextIO]:
    """A stream over a file that has been checked to hold only text that a database can store."""
    encoding = encoding_of(path)
    with path.open(encoding=encoding, errors="surrogateescape") as stream:
        line, width = 1, 0
        try:
            while block := stream.read(limits.MB):
                check_text(block, path, line)
                if encoding == WESTERN and (garbled := _GARBLED.search(block)):
                    cause = f"This line is UTF-8, but others are not. {SAVE_AS_UTF8}"
                    raise BadFile(path, cause, line + block.count("\n", 0, garbled.start()))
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


def read_text(path: Path) -> str:
    """The whole file, with no byte-order mark and its line ends as they are."""
    limits.check_size(path)
    with open_text(path, newline="") as stream:
        return stream.read()


def read_head(path: Path, size: int = 65_536) -> str:
    """The start of a file, unchecked, to tell its format by."""
    with path.open(encoding=encoding_of(path), errors="replace") as stream:
        return stream.read(size)
