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
    # One text at a time, with only the listed items: each has thousands of tokens, and of other items.
    query, shown = f"SELECT id, text, data FROM annotation_document WHERE id IN {sql.marks(ids)}", {}
    for pk, text, data in sql.rows(query, ids):
        own = [item for item in items if item.document_id == pk]
        source = Source("", text, sql.from_json(data), {item.key: item.data for item in own})
        shown |= {item.pk: kind.item_text(source, item.key)[:LENGTH] for item in own}
    return shown
