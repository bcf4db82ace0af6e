"""Loading a backup into an empty site: all of it, or nothing."""

import os
import shutil
import tempfile
import zipfile
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction
from msgpack import UnpackException

from annotation import sql
from crowdgame.backups import schema, tables, uploads
from crowdgame.backups.archive import SECRET_KEY, Manifest, opened, table_entry
from crowdgame.formats.records import BadFile
from crowdgame.formats.zips import newer
from crowdgame.problems import Problem
from crowdgame.snapshots import Progress
from crowdgame.work.locks import alone

# What a site gathers merely by being started and visited.
_INCIDENTAL = ("django_content_type", "auth_permission", "django_session", "crowdgame_heartbeat", "axes_")


def restore(path: Path, progress: Progress = str) -> Manifest:
    """Rebuild the database as the backup's release had it, fill it, and then migrate it to this release."""
    with alone("migrate", wait=True):
        existing = list(schema.present())
        _refuse_data(existing)
        progress("Checking the file")
        with opened(path) as (archive, manifest):
            if unknown := schema.unknown(manifest.migrations):
                raise newer(path, f"it has the migration {unknown[0]}")
            with (
                uploads.restored(archive, uploads.missing(archive), progress),
                connection.constraint_checks_disabled(),  # SQLite changes tables only so.
                transaction.atomic(),
            ):
                _drop(existing)
                _fill(path, archive, manifest, progress)
                _store_key(archive.read(SECRET_KEY))
        progress("Migrating")
        call_command("migrate", verbosity=0, skip_checks=True)
    return manifest


def _refuse_data(existing: list[str]) -> None:
    for table in sorted(existing, key=lambda name: (name != "annotation_project", name)):
        if not table.startswith(_INCIDENTAL) and sql.first(f"SELECT 1 FROM {tables.quote(table)} LIMIT 1"):
            raise Problem(
                f"This site already holds data (in {table}), and nothing was changed."
                " Restore into a new CROWDGAME_HOME, or into an empty database at DATABASE_URL."
            )


def _drop(existing: list[str]) -> None:
    if existing and sql.postgres():
        sql.run(f"LOCK TABLE {', '.join(map(tables.quote, existing))}")
    _refuse_data(existing)  # Somebody may have signed up while the file was being checked.
    for table in existing:
        sql.run(f"DROP TABLE {tables.quote(table)}{' CASCADE' if sql.postgres() else ''}")


def _fill(path: Path, archive: zipfile.ZipFile, manifest: Manifest, progress: Progress) -> None:
    models = schema.create(manifest.migrations)
    expected = {name: sorted(tables.columns_of(model)) for name, model in models.items()}
    found = {name: sorted(table.columns) for name, table in manifest.tables.items()}
    if odd := [name for name in expected | found if expected.get(name) != found.get(name)]:
        raise BadFile(path, f"Its table {odd[0]} is not as its migrations define it.")
    part = ""
    try:
        with tables.indexes_afterwards(list(models)):
            for part, table in manifest.tables.items():
                sql.run(f"DELETE FROM {tables.quote(part)}")  # A migration may have added rows.
                with archive.open(table_entry(part)) as entry:
                    rows = tables.load(part, table.columns, entry, progress)
                if rows != table.rows:
                    raise ValueError(f"it has {rows:,} of its {table.rows:,} rows")
                tables.set_sequence(models[part], table.sequence)
            part = "the tables"
            progress("Building indexes")
    except (DataError, IntegrityError, ProgrammingError, UnpackException, ValueError, TypeError) as error:
        cause = " ".join(str(error).split())[:400]
        raise BadFile(path, f"Cannot restore {part}, so nothing was changed: {cause}") from error


def _store_key(key: bytes) -> None:
    path = settings.HOME / "secret_key"
    if path.exists() and path.read_bytes().strip() != key:  # Another database may have used this home.
        shutil.copy(path, path.with_suffix(".previous"))
    with tempfile.NamedTemporaryFile(dir=settings.HOME, delete=False) as draft:
        draft.write(key + b"\n")
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
