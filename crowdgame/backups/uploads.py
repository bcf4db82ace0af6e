"""Uploaded files, through whichever storage backend the site uses."""

import hashlib
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage

from crowdgame.backups.archive import UPLOADS, uploads_in
from crowdgame.formats.archives import is_litter
from crowdgame.formats.zips import new_entry
from crowdgame.problems import Problem
from crowdgame.snapshots import Progress

_CHUNK = 1 << 20
_COMPRESSED = (".jpg", ".png", ".webp", ".zip", ".xlsx")


def stored(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:  # Nothing was ever uploaded there.
        return
    yield from (folder + name for name in sorted(files) if not is_litter(folder + name))
    for name in sorted(folders):
        yield from stored(f"{folder}{name}/")


def save(archive: zipfile.ZipFile, name: str) -> bool:
    """False if the file has been deleted since it was listed."""
    try:
        source = default_storage.open(name)
    except FileNotFoundError:
        return False
    with source, new_entry(archive, UPLOADS + name, not name.endswith(_COMPRESSED)) as entry:
        shutil.copyfileobj(source, entry, _CHUNK)
    return True


def _digest(stream: IO[bytes]) -> bytes:
    digest = hashlib.sha256()
    with stream:
        while chunk := stream.read(_CHUNK):
            digest.update(chunk)
    return digest.digest()


def missing(archive: zipfile.ZipFile) -> list[str]:
    """The backup's files that are not in storage. A site that only changes its database has them all."""
    names = []
    for name in uploads_in(archive):
        if not default_storage.exists(name):
            names.append(name)
        elif _digest(default_storage.open(name)) != _digest(archive.open(UPLOADS + name)):
            raise Problem(f"The site's uploads already hold a different {name}. Move it away first.")
    return names


@contextmanager
def restored(archive: zipfile.ZipFile, names: list[str], progress: Progress) -> Iterator[None]:
    """Put the files in storage, and take them out again if what follows fails."""
    begun = 0
    try:
        for begun, name in enumerate(names, 1):
            with archive.open(UPLOADS + name) as entry:
                content = File(entry, name)
                content.size = archive.getinfo(UPLOADS + name).file_size
                saved = default_storage.save(name, content)
            if saved != name:
                default_storage.delete(saved)
                raise Problem(f"The site's storage would not keep {name} under that name.")
            progress(f"Restored {begun:,} uploaded files")
        yield
    except BaseException:
        for name in names[:begun]:
            default_storage.delete(name)
        raise
