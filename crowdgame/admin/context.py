"""What an expert looks at: a document as its kind shows it, with the items in it."""

from typing import Any

from django.shortcuts import get_object_or_404

from annotation.models import Document, Item
from crowdgame.adjudication import explanations
from crowdgame.admin.visit import ProjectVisit
from crowdgame.published import visible_items


def item_of(visit: ProjectVisit, pk: int) -> Item:
    return get_object_or_404(visible_items(visit.project).select_related("document", "result"), pk=pk)


def in_context(visit: ProjectVisit, document: Document, item: Item | None) -> dict[str, Any]:
    source = visit.game.source(document.pk)
    if not visit.kind.shared_document:
        return {
            "source": source,
            "facts": [(name, str(fact)) for name, fact in source.data.items() if fact][:12],
        }
    explained = explanations(visit.project, [document])
    markables = []
    for pk, key, verdicts in document.items.order_by("rank", "pk").values_list("pk", "key", "verdicts"):
        if span := source.items.get(key):
            gold = next(iter(verdicts or ()), "")
            markables.append(
                {
                    "pk": pk,
                    "name": visit.kind.present(source, key)["markable"],
                    "start": span["start"],
                    "end": span["end"],
                    "hidden": key in source.hidden,
                    "gold": gold,
                    "explanation": explained.get((pk, gold), ""),
                }
            )
    text = visit.kind.present_document(source) | {"markables": markables, "current": item and item.pk}
    return {"source": source, "passage": text}
