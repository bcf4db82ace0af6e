"""The layout of a backup file."""

import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath

from crowdgame import __version__
from crowdgame.formats.records import BadFile
from crowdgame.formats.wording import counted
from crowdgame.formats.zips import DAMAGE, check_release, newer, reopened, stamp

NAME, FORMAT = "crowdgame backup", 1
MANIFEST, SECRET_KEY, UPLOADS = "manifest.json", "secret_key", "uploads/"


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: int
    sequence: int  # The highest id ever given out, which may be that of a deleted row.


@dataclass(frozen=True)
class Manifest:
    created: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    uploads: int

    def __str__(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        projects = counted(self.tables["annotation_project"].rows, "project")
        return f"{projects}, {counted(rows, 'row')} and {counted(self.uploads, 'uploaded file')}"

    def to_json(self) -> str:
        return json.dumps(stamp(NAME, FORMAT) | asdict(self), indent=1)


def table_entry(table: str) -> str:
    return f"tables/{table}.msgpack"


def uploads_in(archive: zipfile.ZipFile) -> list[str]:
    return [name.removeprefix(UPLOADS) for name in archive.namelist() if name.startswith(UPLOADS)]


def is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return SECRET_KEY in archive.namelist()
    except DAMAGE:
        return False


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """A backup that this release can read, with every checksum checked. Raises `BadFile`."""
    with path.open("rb") as file:
        try:
            archive = reopened(file)
            manifest = _checked(path, archive)
        except BadFile:
            raise
        except DAMAGE as error:
            raise BadFile(path, f"This is not a crowdgame backup, or it is damaged ({error}).") from error
        yield archive, manifest


def _release(text: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", text)[:3]]


def _checked(path: Path, archive: zipfile.ZipFile) -> Manifest:
    stored = json.loads(archive.read(MANIFEST))
    check_release(path, stored, NAME, FORMAT)
    # Stored values, such as a model's parameters, can change form with no migration.
    if _release(stored["crowdgame"]) > _release(__version__):
        raise newer(path, f"it is from {stored['crowdgame']}")
    manifest = Manifest(
        stored["created"],
        [(app, name) for app, name in stored["migrations"]],
        {
            name: Table(table["columns"], int(table["rows"]), int(table["sequence"]))
            for name, table in stored["tables"].items()
        },
        int(stored["uploads"]),
    )
    if broken := archive.testzip():
        raise ValueError(f"{broken} fails its checksum")
    if missing := {SECRET_KEY, *map(table_entry, manifest.tables)} - set(archive.namelist()):
        raise ValueError(f"{min(missing)} is missing")
    uploads = uploads_in(archive)
    if len(uploads) != manifest.uploads:
        raise ValueError(f"it has {len(uploads):,} of its {manifest.uploads:,} uploaded files")
    for name in uploads:
        if not name or name.startswith("/") or ".." in PurePosixPath(name).parts:
            raise ValueError(f"{name!r} is not a name in storage")
    return manifest
