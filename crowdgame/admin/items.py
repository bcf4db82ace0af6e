"""Items: lists, the review queue, and adjudication in context."""

import time
from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpResponse, JsonResponse

from annotation.models import Document, Item
from crowdgame import adjudication
from crowdgame.access import Right
from crowdgame.admin.context import in_context, item_of
from crowdgame.admin.documents import matching
from crowdgame.admin.forms.fields import Ids
from crowdgame.admin.paging import PER_PAGE, number, page_of
from crowdgame.admin.visit import ProjectVisit
from crowdgame.problems import Problem
from crowdgame.published import visible_documents, visible_items, visible_reviews
from crowdgame.reports.histories import history
from crowdgame.reports.item_texts import item_texts
from crowdgame.reports.stalls import stalls
from validation.models import Result, Validation

EXCERPT = 160
_STATES = ("provisional", "closed", "ambiguous", "uncertain", "reviewed")
VIEWS = (*_STATES, "disputed", "stalled")


class GoldForm(forms.Form):
    answer = forms.CharField(max_length=500, strip=False, error_messages={"required": "Choose one first."})
    reject = forms.BooleanField(required=False)
    explanation = forms.CharField(max_length=2000, required=False)
    then = forms.CharField(required=False)


class ReviewsForm(forms.Form):
    reviews = Ids()


def _results(visit: ProjectVisit, view: str) -> QuerySet[Result]:
    results = Result.objects.filter(project=visit.project)
    if view in _STATES:
        return results.filter(state=view).order_by("-priority")
    if view == "stalled":
        return results.filter(item__in=stalls(visit.game, time.time()).items).order_by("item")
    return results.filter(disputed=True).order_by("item")


def _rows(visit: ProjectVisit, ids: Sequence[int]) -> list[tuple[Item, str]]:
    found = Item.objects.filter(pk__in=ids).select_related("document", "result")
    items = found.defer("document__data", "document__text").in_bulk()
    texts = item_texts(visit.kind, list(items.values()))
    return [(items[pk], texts[pk][:EXCERPT]) for pk in ids]


def listing(visit: ProjectVisit) -> HttpResponse:
    view, query = visit.asked("view"), visit.asked("q")
    found: QuerySet[Any] = visible_items(visit.project).order_by("pk")
    if query:
        # Every document has an item, so this many fill the pages up to this one and show if another follows.
        enough = max(number(visit, "page"), 1) * PER_PAGE + 1
        documents = matching(visible_documents(visit.project), query).order_by("pk")[:enough]
        matches = Q(document__in=list(documents.values_list("pk", flat=True)))
        found, view = found.filter(matches | Q(key=query) if visit.kind.shared_document else matches), ""
    elif view in VIEWS:
        found = _results(visit, view)
    page = page_of(visit, found.only("pk"))
    rows = _rows(visit, [each.pk for each in page.rows])
    views = ("provisional", "closed", "stalled") if visit.kind.many_answers else VIEWS
    return visit.render("items", "Items", page=page, rows=rows, views=views, view=view)


def queue(visit: ProjectVisit) -> HttpResponse:
    if visit.kind.free_text:
        return visit.redirect("tags")
    page = page_of(visit, adjudication.unsettled(visit.project).only("pk"))
    return visit.render(
        "queue", "Review queue", page=page, rows=_rows(visit, [each.pk for each in page.rows])
    )


def detail(visit: ProjectVisit, pk: int) -> HttpResponse:
    item = item_of(visit, pk)
    context, past, kind = in_context(visit, item.document, item), history(visit.project, item), visit.kind
    source = context["source"]
    answers = [
        (each, kind.describe(source, each.answer), kind.well_formed(each.answer))
        for each in past.interpretations
    ]
    decisions = [
        (each, visit.who(each.player), str(each) if isinstance(each, Validation) else "")
        for each in past.decisions
    ]
    gold = [review for review in past.reviews if (item.verdicts or {}).get(review.interpretation.answer)]
    then = visit.asked("then")
    return visit.render(
        "item/page",
        f"Item {item.key}",
        item=item,
        document=item.document,
        roles=Document.Role.values,
        past=past,
        answers=answers,
        decisions=decisions,
        skips=[(each, visit.who(each.player)) for each in past.skips],
        comments=[(each, visit.who(each.player)) for each in past.comments],
        explanation=next((review.explanation for review in gold if review.explanation), ""),
        then=then,
        following=_following(visit, then, item),
        **context,
    )


def _following(visit: ProjectVisit, then: str, item: Item) -> int | None:
    """The next item of the queue that the expert is working through. It wraps round at the end."""
    if then == "review":
        waiting = list(adjudication.unsettled(visit.project).values_list("pk", flat=True)[:200])
    elif then == "training":
        waiting = list(adjudication.lacking_gold(visit.project).values_list("pk", flat=True)[:200])
    else:
        return None
    at = waiting.index(item.pk) if item.pk in waiting else -1
    return next(iter(waiting[at + 1 :] + waiting[: max(at, 0)]), None)


def set_gold(visit: ProjectVisit, pk: int) -> HttpResponse:
    item, sent = item_of(visit, pk), visit.checked(GoldForm)
    then, answer = sent["then"], sent["answer"]
    following = _following(visit, then, item)
    known = item.interpretations.filter(answer=answer).exists()
    typed = answer.split(",") if visit.kind.free_text and not known else answer
    adjudication.decide(item, visit.user, typed, not sent["reject"], sent["explanation"])
    if then == "text":
        later = item.document.items.filter(rank__gt=item.rank, hidden=False).order_by("rank").first()
        return visit.redirect("document", item.document_id, item=(later or item).pk)
    visit.say(f"Saved the gold for {item.key}.")
    if following:
        return visit.redirect("item", following, then=then)
    if then == "review" or (then == "training" and Right.MANAGE in visit.rights):
        return visit.redirect(then)
    return visit.redirect("item", pk)


def withdraw(visit: ProjectVisit) -> HttpResponse:
    ids = visit.checked(ReviewsForm)["reviews"]
    given = list(visible_reviews(visit.project).filter(pk__in=ids))
    if Right.MANAGE not in visit.rights and any(each.user_id != visit.user.pk for each in given):
        raise Problem("Only an owner withdraws somebody else’s review.")
    adjudication.take_back(visit.project.pk, given)
    return JsonResponse({}) if visit.wants_json else visit.back()
