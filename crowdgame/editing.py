"""Changing a project's material: a document's role, and the markables of a text. No decision is lost."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from annotation.kinds import KINDS
from annotation.kinds.anaphora.heads import head_by_tags
from annotation.models import Document, Item, Project
from annotation.staleness import mark_stale
from crowdgame.adjudication import show_effect
from crowdgame.problems import Problem
from crowdgame.published import documents_in_role

AT_ONCE = 500  # Items recomputed within the request. Workers do the rest.


@contextmanager
def _changing(project: int, documents: Sequence[int], first: Sequence[int] = ()) -> Iterator[None]:
    """A markable bears on its neighbours' priors and answers, so whole documents are recomputed."""
    with transaction.atomic():
        Project(pk=project).touch()  # This also makes edits to one project take turns.
        yield
        mark_stale(Q(document__in=documents))
    items = Item.objects.filter(document__in=documents).order_by("-pk").values_list("pk", flat=True)
    show_effect(project, list(first or items[:AT_ONCE]))


def set_roles(project: int, documents: Sequence[int], role: str) -> None:
    """Make documents corpus, training or control. Gold documents leave the queue and keep their decisions."""
    if role not in Document.Role.values:
        raise Problem(f"There is no role “{role}”. Roles: {', '.join(Document.Role.values)}.")
    with _changing(project, documents):
        Document.objects.filter(project=project, pk__in=documents).update(role=role)


def set_aside_for_training(project: Project, count: int) -> None:
    """Turn some corpus documents into training: those that have gold already, and then the first."""
    corpus = documents_in_role(project, Document.Role.CORPUS)
    ids = corpus.order_by("pk").values_list("pk", flat=True)
    golden = ids.filter(pk__in=project.reviews.filter(verdict=True).values("item__document"))
    chosen = list(dict.fromkeys([*golden[:count], *ids[:count]]))[:count]
    if not corpus.exclude(pk__in=chosen).exists():
        raise Problem(
            "That would leave nothing for the crowd. Take fewer, or upload other training material."
        )
    set_roles(project.pk, chosen, Document.Role.TRAINING)


def add_markable(document: Document, start: int, end: int, head: int | None = None) -> Item:
    """Add the phrase from token `start` up to, but not including, token `end`. Raises `Problem`."""
    added: list[int] = []
    with _changing(document.project_id, [document.pk], added):
        span = _span(document, start, end, head)
        keys = document.items.values_list("key", flat=True)
        # Answers call both `am12` and `ne12` "ne12", so the number itself must be new.
        number = max((int(found[1]) for key in keys if (found := re.search(r"(\d{1,9})$", key))), default=0)
        item = Item.objects.create(
            project_id=document.project_id,
            document=document,
            batch=document.batch,
            key=f"ne{number + 1}",
            rank=KINDS[document.project.kind].rank(span),
            data=span,
        )
        added.append(item.pk)
    return item


def correct_markable(item: Item, start: int, end: int, head: int | None = None) -> None:
    """Move a markable's edges. It keeps its id, its decisions and the answers that point to it."""
    with _changing(item.project_id, [item.document_id], [item.pk]):
        if head is None and start <= item.data.get("head", -1) < end:
            head = item.data["head"]
        item.data = item.data | _span(item.document, start, end, head, other_than=item.pk)
        item.rank = KINDS[item.project.kind].rank(item.data)
        item.save(update_fields=["data", "rank"])


def set_hidden(item: Item, hidden: bool = True) -> None:
    """A hidden item is not played and cannot be chosen as an antecedent. Its decisions stay."""
    with _changing(item.project_id, [item.document_id], [item.pk]):
        item.hidden = hidden
        item.save(update_fields=["hidden"])


def _span(document: Document, start: int, end: int, head: int | None, other_than: int = 0) -> dict[str, int]:
    if not KINDS[document.project.kind].shared_document:
        raise Problem("The documents of this kind of project have no markables.")
    tokens = len(document.data["tokens"])
    if not 0 <= start < end <= tokens:
        raise Problem(f"A markable must cover at least one of the text's {tokens:,} words, and no others.")
    if head is None:
        head = head_by_tags(document.data.get("tags", []), start, end)
    if not start <= head < end:
        raise Problem("The head must be one of the markable's own words.")
    for twin in document.items.filter(data__start=start, data__end=end).exclude(pk=other_than)[:1]:
        hint = " It is hidden: show it again instead." if twin.hidden else ""
        raise Problem(f"These words are the markable {twin.key} already.{hint}")
    return {"start": start, "end": end, "head": head}
