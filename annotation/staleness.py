"""Marking items for workers to recompute."""

import time

from django.db import transaction
from django.db.models import Q, QuerySet

from annotation import sql
from annotation.models import Item

STALE = "version = version + 1, stale_since = COALESCE(stale_since, %s)"


@transaction.atomic
def mark_stale(items: QuerySet[Item] | Q) -> int:
    """The ids are fetched first: as a subquery, PostgreSQL may run them again for every row."""
    chosen = Item.objects.filter(items) if isinstance(items, Q) else items
    ids, now = sorted(set(chosen.values_list("pk", flat=True))), time.time()
    for some in sql.chunks(ids, 2000):
        these = f"id IN {sql.marks(some)}"
        if sql.postgres():  # Workers lock items in the order of their ids, so the same order cannot deadlock.
            sql.rows(f"SELECT id FROM annotation_item WHERE {these} ORDER BY id{sql.locking()}", some)
        sql.run(f"UPDATE annotation_item SET {STALE} WHERE {these}", [now, *some])
    return len(ids)
