"""A few words for each item of a list."""

from collections.abc import Sequence

from django.db.models.functions import Left

from annotation import sql
from annotation.kinds.base import Kind, Source
from annotation.models import Document, Item

LENGTH = 160


def excerpts(kind: Kind, items: Sequence[Item]) -> dict[int, str]:
    ids = list({item.document_id for item in items})
    if not (kind.shared_document and ids):
        found = Document.objects.filter(pk__in=ids).values_list(
            "pk", Left("text", LENGTH), Left("title", LENGTH)
        )
        texts = {pk: text or title for pk, text, title in found}
        return {item.pk: texts[item.document_id] for item in items}
    # Each source holds only the listed items: a text may have thousands of others.
    query = f"SELECT id, text, data FROM annotation_document WHERE id IN {sql.marks(ids)}"
    sources = {
        pk: Source(
            "", text, sql.from_json(data), {each.key: each.data for each in items if each.document_id == pk}
        )
        for pk, text, data in sql.rows(query, ids)
    }
    return {item.pk: kind.item_text(sources[item.document_id], item.key)[:LENGTH] for item in items}
