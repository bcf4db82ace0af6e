"""Reading the database as it was at one moment, for as long as it takes, while people go on playing."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from annotation import sql

Progress = Callable[[str], object]


@contextmanager
def snapshot(progress: Progress = str) -> Iterator[Progress]:
    """Every query inside sees the same state, and none may write.

    Yields a `progress` that runs on a connection of its own, since a job stores its progress.
    """
    if connections[DEFAULT_DB_ALIAS].in_atomic_block:  # The caller's transaction decides what is seen.
        yield progress
        return
    with ThreadPoolExecutor(1) as outside, _postgres() if sql.postgres() else _sqlite():
        try:
            yield lambda text: outside.submit(progress, text).result()
        finally:
            outside.submit(connections.close_all)


@contextmanager
def _postgres() -> Iterator[None]:
    with transaction.atomic():
        sql.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        sql.rows("SELECT 1")  # The first query fixes the moment.
        yield


@contextmanager
def _sqlite() -> Iterator[None]:
    connection: Any = connections[DEFAULT_DB_ALIAS]
    sql.run("PRAGMA query_only = ON")
    # The site's transactions are IMMEDIATE, which would hold the only write lock until the end.
    usual, connection.transaction_mode = connection.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            sql.rows("SELECT COUNT(*) FROM sqlite_master")  # The first read fixes the moment.
            yield
    finally:
        connection.transaction_mode = usual
        sql.run("PRAGMA query_only = OFF")
