"""What the zips that crowdgame writes for itself, backups and release bundles, have in common."""

import time
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from posixpath import commonpath
from typing import IO, Any

from crowdgame import __version__
from crowdgame.formats.archives import is_litter
from crowdgame.formats.records import BadFile

# What reading a broken zip, or the wrong JSON inside a sound one, can raise.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(LookupError, ValueError, TypeError, AttributeError, ArithmeticError),
)


def new_entry(archive: zipfile.ZipFile, name: str, compress: bool = True) -> IO[bytes]:
    """An entry of any size, to stream into. Unzipped, it is readable by its owner alone."""
    entry = zipfile.ZipInfo(name, time.gmtime()[:6])
    if compress:
        entry.compress_type = zipfile.ZIP_DEFLATED
        entry._compresslevel = archive.compresslevel  # type: ignore[attr-defined]  # Public from Python 3.13.
    return archive.open(entry, "w", force_zip64=True)


def reopened(file: IO[bytes]) -> zipfile.ZipFile:
    """The zip as it was written, even if a browser unpacked it and somebody zipped its folder again."""
    archive = zipfile.ZipFile(file)
    entries = [each for each in archive.infolist() if not each.is_dir() and not is_litter(each.filename)]
    folder = commonpath([each.filename.rpartition("/")[0] for each in entries] or [""])
    for entry in entries:
        entry.filename = entry.filename.removeprefix(f"{folder}/") if folder else entry.filename
    archive.filelist, archive.NameToInfo = entries, {each.filename: each for each in entries}
    return archive


def stamp(name: str, format_version: int) -> dict[str, Any]:
    return {"format": name, "format_version": format_version, "crowdgame": __version__}


def check_release(path: Path, manifest: Mapping[str, Any], name: str, format_version: int) -> None:
    if manifest["format"] != name:
        raise BadFile(path, f"This is not a {name}. It says that it is a {manifest['format']}.")
    if manifest["format_version"] > format_version:
        raise newer(path, f"it has format {manifest['format_version']}")


def newer(path: Path, sign: str) -> BadFile:
    return BadFile(
        path, f"It was made by a newer crowdgame than this one, {__version__}: {sign}. Upgrade first."
    )
