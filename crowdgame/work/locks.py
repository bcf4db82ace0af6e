"""Locks between processes, which a process that dies gives up by itself."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks

from annotation import sql


@contextmanager
def alone(name: str, number: int = 0, wait: bool = False) -> Iterator[bool]:
    """Yield whether this process holds the lock: an advisory lock on PostgreSQL, a file beside SQLite."""
    if sql.postgres():
        key = [zlib.crc32(name.encode()) >> 1, number % 2**31]
        held = sql.rows(f"SELECT pg_{'' if wait else 'try_'}advisory_lock(%s, %s)", key)[0][0] is not False
        try:
            yield held
        finally:
            if held:
                sql.rows("SELECT pg_advisory_unlock(%s, %s)", key)
        return
    folder = settings.MEDIA_ROOT.parent / "locks"
    folder.mkdir(exist_ok=True)
    with (folder / f"{name}-{number}").open("w") as file:
        yield locks.lock(file, locks.LOCK_EX | (0 if wait else locks.LOCK_NB))
