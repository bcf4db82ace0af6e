"""Marking items for workers to recompute."""

import time

from django.db import transaction
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Coalesce

from annotation.models import Item


def mark_stale(items: QuerySet[Item] | Q) -> int:
    chosen = Item.objects.filter(items) if isinstance(items, Q) else items
    with transaction.atomic():
        # Workers lock items in the order of their ids, so the same order here cannot deadlock.
        ordered = (
            Item.objects.filter(pk__in=chosen.values("pk")).order_by("pk").select_for_update(no_key=True)
        )
        return Item.objects.filter(pk__in=ordered.values("pk")).update(
            version=F("version") + 1, stale_since=Coalesce("stale_since", Value(time.time()))
        )
