"""Writing a backup."""

import zipfile
from datetime import UTC, datetime
from typing import BinaryIO

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from crowdgame.backups import schema, tables, uploads
from crowdgame.backups.archive import MANIFEST, SECRET_KEY, Manifest, Table, table_entry
from crowdgame.formats.zips import new_entry
from crowdgame.problems import Problem
from crowdgame.snapshots import Progress, snapshot

_INPUTS = "inputs/"


def save(stream: BinaryIO, progress: Progress = str) -> Manifest:
    """The database as it is at this moment, the uploads and the secret key."""
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(SECRET_KEY, settings.SECRET_KEY)
        with snapshot():
            created = datetime.now(UTC).isoformat(timespec="seconds")
            # A job deletes its inputs when it ends, so they cannot wait. Other uploads never change.
            files = sum(uploads.save(archive, name) for name in uploads.stored(_INPUTS))
            migrations = sorted(MigrationRecorder(connection).applied_migrations())
            if unknown := schema.unknown(migrations):
                raise Problem(
                    f"A newer crowdgame has migrated this database ({unknown[0]}). Back up with that."
                )
            saved = {
                name: _table(archive, model, progress) for name, model in sorted(schema.present().items())
            }
        for name in uploads.stored():
            if not name.startswith(_INPUTS):
                files += uploads.save(archive, name)
                progress(f"Saved {files:,} uploaded files")
        manifest = Manifest(created, migrations, saved, files)
        archive.writestr(MANIFEST, manifest.to_json())
    return manifest


def _table(archive: zipfile.ZipFile, model: type[Model], progress: Progress) -> Table:
    name, columns = model._meta.db_table, tables.columns_of(model)
    with new_entry(archive, table_entry(name)) as entry:
        rows = tables.dump(name, columns, entry, progress)
    return Table(columns, rows, tables.sequence_of(model))
