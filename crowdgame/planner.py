"""Keeping PostgreSQL's planner on the indexes that our queries are written for."""

from typing import Any

from django.apps import apps
from django.db import connection

FIRST_ANALYSIS = 2000  # Rows. Fewer are quick under any plan.
GROWTH = 3
ASSUMED_BYTES = 10 * 8192  # What the planner takes a table to hold at least, until it has been analysed.


def tune(connection: Any, **_: Any) -> None:
    """The defaults are for spinning disks and long queries: they scan a whole table to find a thousand ids."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET random_page_cost = 1.1; SET jit = off")


class Statistics:
    """Autovacuum looks once a minute. Until then, each chunk of an import would read all the earlier ones."""

    def __init__(self) -> None:
        self.due = FIRST_ANALYSIS

    def grown_to(self, rows: int) -> None:
        if rows >= self.due:
            self.due = GROWTH * rows
            self.refresh()

    def refresh(self) -> None:
        if connection.vendor == "postgresql" and self.due > FIRST_ANALYSIS:
            ours = (apps.get_app_config(name) for name in ("annotation", "validation", "reputation"))
            tables = [model._meta.db_table for app in ours for model in app.get_models()]
            with connection.cursor() as cursor:
                # Told that a table is nearly empty, the planner would go on scanning it while play fills it.
                cursor.execute(
                    "SELECT string_agg(name, ', ') FROM unnest(%s::text[]) name WHERE pg_relation_size(name) > %s",
                    [tables, ASSUMED_BYTES],
                )
                if large := cursor.fetchone()[0]:
                    cursor.execute(f"ANALYZE (SKIP_LOCKED) {large}")
