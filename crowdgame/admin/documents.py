"""Documents: their roles and, in a text, its markables."""

from django import forms
from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Left
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from annotation.models import Document, Item
from annotation.sources import picture_address
from crowdgame import editing
from crowdgame.admin.context import in_context, item_of
from crowdgame.admin.forms.fields import Ids
from crowdgame.admin.paging import number, page_of
from crowdgame.admin.visit import ProjectVisit
from crowdgame.formats.wording import counted
from crowdgame.published import documents_in_role, visible_documents


class RolesForm(forms.Form):
    documents = Ids(error_messages={"required": "Tick at least one."})
    role = forms.ChoiceField(choices=Document.Role.choices)


class SpanForm(forms.Form):
    start = forms.IntegerField(min_value=0)
    end = forms.IntegerField(min_value=1)


def matching(documents: QuerySet[Document], query: str) -> QuerySet[Document]:
    return documents.filter(Q(key=query) | Q(title__icontains=query) | Q(text__icontains=query))


def listing(visit: ProjectVisit) -> HttpResponse:
    role = visit.asked("role")
    found = documents_in_role(visit.project, role) if role else visible_documents(visit.project)
    if query := visit.asked("q"):
        found = matching(found, query)
    page = page_of(visit, found.defer("text", "data").annotate(opening=Left("text", 160)).order_by("pk"))
    items = Item.objects.filter(document__in=[each.pk for each in page.rows], hidden=False)
    counts = items.values_list("document").annotate(size=Count("*"), golden=Count("verdicts"))
    sizes = {document: (size, golden) for document, size, golden in counts}
    rows = [(each, picture_address(each.image), *sizes.get(each.pk, (0, 0))) for each in page.rows]
    return visit.render("documents", "Documents", page=page, rows=rows, roles=Document.Role.values, role=role)


def set_roles(visit: ProjectVisit) -> HttpResponse:
    sent = visit.checked(RolesForm)
    chosen = list(
        visible_documents(visit.project).filter(pk__in=sent["documents"]).values_list("pk", flat=True)
    )
    editing.set_roles(visit.project.pk, chosen, sent["role"])
    visit.say(f"Marked {counted(len(chosen), 'document')} as {sent['role']}.")
    return visit.back()


def detail(visit: ProjectVisit, pk: int) -> HttpResponse:
    document = get_object_or_404(visible_documents(visit.project), pk=pk)
    items = document.items.order_by("rank", "pk")
    if not visit.kind.shared_document:  # It holds one item, whose page shows it.
        return visit.redirect("item", get_object_or_404(items[:1]).pk)
    item = items.filter(pk=number(visit, "item")).first()
    context = in_context(visit, document, item)
    return visit.render("document", str(document), document=document, roles=Document.Role.values, **context)


def add(visit: ProjectVisit, pk: int) -> HttpResponse:
    item = editing.add_markable(
        get_object_or_404(visible_documents(visit.project), pk=pk), **visit.checked(SpanForm)
    )
    visit.say(f"Added the markable {item.key}.")
    return visit.redirect("document", pk, item=item.pk)


def correct(visit: ProjectVisit, pk: int) -> HttpResponse:
    item = item_of(visit, pk)
    editing.correct_markable(item, **visit.checked(SpanForm))
    visit.say(f"Corrected the markable {item.key}. It keeps its decisions.")
    return visit.redirect("document", item.document_id, item=pk)


def hide(visit: ProjectVisit, pk: int) -> HttpResponse:
    item = item_of(visit, pk)
    editing.set_hidden(item, "show" not in visit.request.POST)
    visit.say(
        f"{item.key} is hidden from players. Its decisions stay." if item.hidden else f"{item.key} is back."
    )
    if "in_text" in visit.request.POST:
        return visit.redirect("document", item.document_id, item=pk)
    return visit.redirect("item", pk)
