"""The files of a folder or a zip."""

import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from crowdgame.formats import limits
from crowdgame.formats.records import BadFile

_LITTER = ("__macosx", ".ds_store", "thumbs.db", "desktop.ini")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)


def is_litter(name: str) -> bool:
    """Whether an operating system left this file behind."""
    return any(part in _LITTER for part in name.lower().split("/"))


def _is_hidden(name: PurePosixPath | Path) -> bool:
    """An open spreadsheet keeps a file that starts with ~$."""
    return is_litter(name.as_posix()) or any(part.startswith((".", "~$")) for part in name.parts)


def files_in(folder: Path) -> dict[str, Path]:
    """The files at any depth, by their sorted names within the folder. Links that lead out are left out."""
    files, root = {}, folder.resolve()
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        if _is_hidden(name) or not path.is_file():
            continue
        if not path.is_symlink() or path.resolve().is_relative_to(root):
            files[name.as_posix()] = path
        if len(files) > limits.MAX_FILES:
            raise BadFile(folder, f"There are more than {limits.MAX_FILES:,} files.")
    return {name: files[name] for name in sorted(files, key=_natural)}


def _natural(name: str) -> tuple[str, str]:
    """Chapter 2 comes before Chapter 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name), name


def check_zip(path: Path, archive: zipfile.ZipFile) -> None:
    """Refuse a zip bomb by its stated sizes, which `zipfile` never reads past."""
    members = archive.infolist()
    if len(members) > limits.MAX_FILES:
        raise BadFile(path, f"There are more than {limits.MAX_FILES:,} files.")
    allowed = max(limits.SMALL_ZIP_BYTES, limits.MAX_ZIP_RATIO * path.stat().st_size)
    allowed = min(allowed, limits.MAX_UNPACKED_BYTES)
    if sum(member.file_size for member in members) > allowed:
        raise BadFile(path, f"It unpacks to more than {limits.megabytes(allowed)}, the limit for its size.")
    if any(member.flag_bits & 1 for member in members):
        raise BadFile(path, "It is protected by a password. Save it without one.")
    # zipfile inflates bzip2 and LZMA without bound before it applies the stated size.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise BadFile(
            path, "It uses an unusual compression method. Zip it again with Deflate, the usual one."
        )


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix="crowdgame-") as folder:
        try:
            with zipfile.ZipFile(path) as archive:
                check_zip(path, archive)
                for member in archive.infolist():
                    _unpack(path, archive, member, Path(folder))
        except BadFile:
            raise
        except _DAMAGE as error:
            cause = getattr(error, "strerror", None) or error
            raise BadFile(path, f"The zip cannot be unpacked: {cause}.") from None
        yield Path(folder)


def _unpack(path: Path, archive: zipfile.ZipFile, member: zipfile.ZipInfo, folder: Path) -> None:
    stated = _name(member).replace("\\", "/")
    name = PurePosixPath(stated)
    if name.is_absolute() or ".." in name.parts:
        raise BadFile(path, f"The name {stated!r} leads out of the zip.")
    if len(name.parts) > limits.MAX_DEPTH:
        raise BadFile(path, f"Its folders are nested more than {limits.MAX_DEPTH} deep.")
    if stated.endswith("/") or _is_hidden(name):
        return
    target = folder / name
    if target.exists():
        raise BadFile(path, f"It holds {stated!r} twice.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(member) as source, target.open("wb") as copy:
        shutil.copyfileobj(source, copy)


def _name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without the flag that says so."""
    try:
        return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename
