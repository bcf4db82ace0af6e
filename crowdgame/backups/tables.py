"""Rows out of and into either database, through its driver: the ORM would take ten times as long."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import IO, Any
from uuid import UUID

import msgpack
from django.db import connection
from django.db.models import Model

from annotation import sql
from crowdgame.snapshots import Progress

_BUFFER = 1 << 20
_STEP = 100_000


def quote(name: str) -> str:
    return str(connection.ops.quote_name(name))


def columns_of(model: type[Model]) -> list[str]:
    return [str(field.column) for field in model._meta.local_concrete_fields]


def _plain(value: object) -> str:
    """As Django stores it in SQLite, which PostgreSQL reads too. Both drivers give JSON as text."""
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value)
    if isinstance(value, date | time | Decimal):
        return str(value)
    if isinstance(value, UUID):
        return value.hex
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def _select(query: str) -> Iterable[sql.Row]:
    connection.ensure_connection()
    cursor: Any = connection.connection.cursor()
    rows: Iterable[sql.Row] = cursor.stream(query, size=100) if sql.postgres() else cursor.execute(query)
    return rows


def dump(table: str, columns: Sequence[str], stream: IO[bytes], progress: Progress) -> int:
    """Write each row as a MessagePack array. Returns how many."""
    pack, buffer, count = msgpack.Packer(default=_plain).pack, bytearray(), 0
    with connection.wrap_database_errors:
        for count, row in enumerate(
            _select(f"SELECT {', '.join(map(quote, columns))} FROM {quote(table)}"), 1
        ):
            buffer += pack(row)
            if len(buffer) > _BUFFER:
                stream.write(buffer)
                buffer.clear()
                progress(f"Saved {count:,} rows of {table}")
    stream.write(buffer)
    return count


def load(table: str, columns: Sequence[str], stream: IO[bytes], progress: Progress) -> int:
    """Add the rows that `dump` wrote. Returns how many."""
    count = 0

    def rows() -> Iterator[sql.Row]:
        nonlocal count
        for count, row in enumerate(msgpack.Unpacker(stream, use_list=False, max_buffer_size=0), 1):
            if not count % _STEP:
                progress(f"Restored {count:,} rows of {table}")
            yield row

    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    cursor: Any = connection.connection.cursor()
    with connection.wrap_database_errors:
        if sql.postgres():
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows():
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join('?' * len(columns))})", rows())
    return count


@contextmanager
def indexes_afterwards(tables: Sequence[str]) -> Iterator[None]:
    """Build indexes and check foreign keys once the rows are in, which is much quicker than row by row."""
    if sql.postgres():
        names = [[quote(table) for table in tables]]
        pairs = sql.rows(
            "SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),"
            " format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname,"
            " pg_get_constraintdef(oid)) FROM pg_constraint"
            " WHERE contype IN ('f', 'u') AND conrelid = ANY(%s::regclass[]) ORDER BY contype",
            names,
        ) + sql.rows(
            "SELECT 'DROP INDEX ' || indexrelid::regclass, pg_get_indexdef(indexrelid) FROM pg_index"
            " WHERE indrelid = ANY(%s::regclass[]) AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)",
            names,
        )
    else:
        indexes = sql.rows(
            "SELECT name, sql FROM sqlite_master"
            f" WHERE type = 'index' AND sql IS NOT NULL AND tbl_name IN {sql.marks(tables)}",
            tables,
        )
        pairs = [(f"DROP INDEX {quote(name)}", create) for name, create in indexes]
    with connection.cursor() as cursor:
        for drop, _ in pairs:
            cursor.execute(drop)
        yield
        for _, create in reversed(pairs):
            cursor.execute(create)
        if sql.postgres():  # Without statistics the first queries would scan whole tables.
            cursor.execute(f"ANALYZE {', '.join(map(quote, tables))}")
    connection.check_constraints(list(tables))


def sequence_of(model: type[Model]) -> int:
    """The highest id that the table has given out, or 0."""
    if (field := model._meta.auto_field) is None:
        return 0
    table = model._meta.db_table
    if sql.postgres():
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
        found = sql.first(query, [quote(table), field.column])
    else:
        found = sql.first("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
    return int(found[0] or 0) if found else 0


def set_sequence(model: type[Model], last: int) -> None:
    """A deleted player's id may live on in a fitted model, so no id is given out twice."""
    if (field := model._meta.auto_field) is None:
        return
    table = model._meta.db_table
    last = max(last, sql.rows(f"SELECT MAX({quote(str(field.column))}) FROM {quote(table)}")[0][0] or 0)
    if last and sql.postgres():
        sql.rows("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [quote(table), field.column, last])
    elif last:
        sql.run("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        sql.run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
