import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import msgpack
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DatabaseError, connections

from annotation.models import Annotation, Project
from crowdgame.backups import tables, uploads
from crowdgame.backups.saving import save
from crowdgame.snapshots import snapshot
from tests.projects import choice_project, crowd


def meanwhile(work):
    """Do something on another connection, as a web worker would. It must not have to wait."""
    pool = ThreadPoolExecutor(1)
    try:
        pool.submit(work).result(timeout=20)
    finally:
        pool.submit(connections.close_all)
        pool.shutdown(wait=False)


def test_people_play_during_a_backup_and_it_holds_only_what_came_before(monkeypatch):
    project, dump, content = choice_project(1, quota=50), tables.dump, io.BytesIO()
    crowd(project, "A", "B")

    def after_an_answer(table, *rest):
        if table.startswith("annotation_"):
            meanwhile(lambda: crowd(project, "C"))
        return dump(table, *rest)

    monkeypatch.setattr(tables, "dump", after_an_answer)
    manifest = save(content)
    assert Annotation.objects.count() > 10
    with zipfile.ZipFile(content) as archive:
        for table in ("annotation_annotation", "annotation_player"):
            rows = list(msgpack.Unpacker(archive.open(f"tables/{table}.msgpack")))
            assert len(rows) == manifest.tables[table].rows == 2


def test_a_snapshot_cannot_write_but_its_progress_can():
    choice_project(1)
    with snapshot(lambda text: Project.objects.update(name=text)) as progress:
        progress("Halfway")
        assert Project.objects.get().name == "P"
        with pytest.raises(DatabaseError, match=r"read-?only"):
            Project.objects.update(name="Inside")
    assert Project.objects.filter(name="Halfway").update(name="After") == 1


def test_uploads_come_from_any_storage_backend(settings):
    settings.STORAGES = settings.STORAGES | {
        "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    }
    files = {"inputs/a": b"one", "exports/b/Grüße.csv": b"two"}
    for name, content in files.items():
        default_storage.save(name, ContentFile(content))
    save(stream := io.BytesIO())
    default_storage.delete("exports/b/Grüße.csv")
    with zipfile.ZipFile(stream) as archive, uploads.restored(archive, uploads.missing(archive), str):
        assert {name: default_storage.open(name).read() for name in uploads.stored()} == files
