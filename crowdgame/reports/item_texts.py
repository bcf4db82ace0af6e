"""The words of each item in a list."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from annotation import sql
from annotation.kinds.base import Kind, Source
from annotation.models import Item


def item_texts(kind: Kind, items: Sequence[Item]) -> dict[int, str]:
    """One document at a time, with only the listed items: a text has thousands of tokens, and of other items."""
    listed: dict[int, list[Item]] = defaultdict(list)
    for item in items:
        listed[item.document_id].append(item)
    texts: dict[int, str] = {}
    for ids in sql.chunks(listed, 1000):
        query = f"SELECT id, title, text, data FROM annotation_document WHERE id IN {sql.marks(ids)}"
        for pk, title, text, data in sql.rows(query, ids):
            spans: dict[str, Any] = {item.key: item.data for item in listed[pk]}
            source = Source(title, text, sql.from_json(data), spans)
            texts |= {item.pk: kind.item_text(source, item.key) for item in listed[pk]}
    return texts
