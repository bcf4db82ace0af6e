"""Plain SQL for the play loop and for bulk work, the same on SQLite and PostgreSQL.

Building a query in the ORM costs ten times what SQLite takes to run it, and one answer needs about twenty.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connections, models

T = TypeVar("T")
Row = tuple[Any, ...]
SMALL_QUERY = 20  # Parameters.
ROWS_AT_ONCE = 25  # SQLite takes longer to start a statement than to add a row.


def postgres() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "postgresql"


def _cursor(parameters: Sequence[Any] = ()) -> Any:
    """A cursor that lasts as long as the connection: making a new one takes as long as a query.

    On PostgreSQL, a small query gets one that prepares it, since planning takes longer than running.
    """
    connection: Any = connections[DEFAULT_DB_ALIAS]
    connection.close_if_health_check_failed()  # As a new cursor would, once a request.
    if connection.queries_logged or connection.connection is None:
        return connection.cursor()
    owner, plain, preparing = getattr(connection, "kept_cursors", (None, None, None))
    if owner is not connection.connection:
        plain = preparing = connection.cursor()
        if connection.vendor == "postgresql":
            preparing = connection.make_cursor(connection.Database.Cursor(connection.connection))
        connection.kept_cursors = (connection.connection, plain, preparing)
    return preparing if 0 < len(parameters) <= SMALL_QUERY else plain


def rows(query: str, parameters: Sequence[Any] = ()) -> list[Row]:
    cursor = _cursor(parameters)
    cursor.execute(query, parameters)
    with cursor.db.wrap_database_errors:
        found: list[Row] = cursor.cursor.fetchall()
    return found


def first(query: str, parameters: Sequence[Any] = ()) -> Row | None:
    found = rows(query, parameters)
    return found[0] if found else None


def run(query: str, parameters: Sequence[Any] = ()) -> int:
    cursor = _cursor(parameters)
    cursor.execute(query, parameters)
    return int(cursor.cursor.rowcount)


def run_many(query: str, parameters: Sequence[Sequence[Any]]) -> None:
    if len(parameters) == 1:
        run(query, parameters[0])
    elif parameters:
        _cursor(parameters[0]).executemany(query, parameters)


def locking(wait: bool = True) -> str:
    """The clause that locks selected rows. A SQLite transaction already holds the only write lock."""
    return f" FOR NO KEY UPDATE{'' if wait else ' SKIP LOCKED'}" if postgres() else ""


def marks(values: Sequence[Any]) -> str:
    return f"({', '.join(['%s'] * len(values))})"


def as_json(value: object) -> str | None:
    return None if value is None else orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS).decode()


def from_json(text: str | None) -> Any:
    return None if text is None else orjson.loads(text)


def chunks(values: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(values)
    while chunk := list(islice(remaining, size)):
        yield chunk


@cache
def _target(model: type[models.Model], columns: tuple[str, ...]) -> tuple[str, Row]:
    """`table (columns)`, with the model's other columns added, and the defaults for those."""
    others = [each for each in model._meta.fields if each.attname not in columns and not each.primary_key]
    defaults = tuple(
        as_json(each.get_default())
        if isinstance(each, models.JSONField)
        else each.get_db_prep_save(each.get_default(), connections[DEFAULT_DB_ALIAS])
        for each in others
    )
    names = ", ".join(f'"{name}"' for name in (*columns, *(each.attname for each in others)))
    return f"{model._meta.db_table} ({names})", defaults


def insert(model: type[models.Model], returning: str, **values: Any) -> Row:
    target, defaults = _target(model, tuple(values))
    row = (*values.values(), *defaults)
    return rows(f"INSERT INTO {target} VALUES {marks(row)} RETURNING {returning}", row)[0]


def insert_many(
    model: type[models.Model], columns: tuple[str, ...], values: Sequence[Row], on_conflict: str = ""
) -> None:
    """Add rows. A column whose default is random must be among `columns`."""
    if not values:
        return
    target, defaults = _target(model, columns)
    full = [row + defaults for row in values]
    if postgres() and len(full) >= ROWS_AT_ONCE and not on_conflict:
        _copy(target, full)
        return
    conflict, one = on_conflict and f" ON CONFLICT {on_conflict}", marks(full[0])
    whole = len(full) - len(full) % ROWS_AT_ONCE
    for size, some in ((ROWS_AT_ONCE, full[:whole]), (1, full[whole:])):
        if some:
            groups = [list(chain.from_iterable(group)) for group in chunks(some, size)]
            run_many(f"INSERT INTO {target} VALUES {', '.join([one] * size)}{conflict}", groups)


def _copy(target: str, full: Sequence[Row]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor, connection.wrap_database_errors:  # noqa: SIM117
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in full:
                copy.write_row(row)


def upsert_many(model: type[models.Model], columns: tuple[str, ...], values: Sequence[Row]) -> None:
    """Add or overwrite rows by their first column, which no two of them may share."""
    updates = ", ".join(f'"{name}" = excluded."{name}"' for name in columns[1:])
    insert_many(model, columns, values, f"({columns[0]}) DO UPDATE SET {updates}")
