"""The guided start, after the upload: instructions, training, policy and launch."""

from typing import Any

from django import forms
from django.db.models import Count, Q
from django.http import HttpResponse

from annotation.models import Document
from crowdgame import adjudication, editing
from crowdgame.admin.configuration import save, settings_form
from crowdgame.admin.lifecycle import change_state, links
from crowdgame.admin.steps import steps
from crowdgame.admin.visit import ProjectVisit
from crowdgame.markup import markdown
from crowdgame.published import documents_in_role, gold_documents
from crowdgame.reports.estimates import RATINGS, estimates
from crowdgame.reports.progress import corpus_size
from reputation.whatif import annotations_needed


class MarkdownForm(forms.Form):
    text = forms.CharField(max_length=50_000, required=False, strip=False)


class HowManyForm(forms.Form):
    count = forms.IntegerField(label="Documents", min_value=1, max_value=200)


def _step(visit: ProjectVisit, name: str, title: str, **context: Any) -> HttpResponse:
    return visit.render(f"start/{name}", title, steps=steps(visit.project, name), **context)


def instructions(visit: ProjectVisit) -> HttpResponse:
    form = settings_form(visit, "description labels instructions")
    if form.is_valid():
        save(visit, form.cleaned_data)
        return visit.redirect("training")
    return _step(visit, "instructions", "Instructions", form=form, shown=markdown(visit.project.instructions))


def rendered(visit: ProjectVisit) -> HttpResponse:
    return HttpResponse(markdown(visit.checked(MarkdownForm)["text"]))


def training(visit: ProjectVisit) -> HttpResponse:
    project = visit.project
    form = visit.form(HowManyForm, initial={"count": 1 if visit.kind.shared_document else 5})
    if form.is_valid():
        editing.set_aside_for_training(project, form.cleaned_data["count"])
        return visit.redirect("training")
    shown = Q(items__hidden=False)
    documents = gold_documents(project).defer("data")
    counted = documents.annotate(
        size=Count("items", filter=shown),
        golden=Count("items", filter=shown & Q(items__verdicts__isnull=False)),
    )
    return _step(
        visit,
        "training",
        "Training",
        form=form,
        documents=counted.order_by("pk")[:50],
        ready=len(visit.game.training_items),
        lacking=adjudication.lacking_gold(project).first(),
        pending=gold_documents(project).filter(items__stale_since__isnull=False).exists(),
        corpus=documents_in_role(project, Document.Role.CORPUS).exists(),
    )


def policy(visit: ProjectVisit) -> HttpResponse:
    form = settings_form(visit, "policy quota validations confidence")
    if form.is_valid():
        save(visit, form.cleaned_data)
        return visit.redirect("launch")
    items = corpus_size(visit.project)
    return _step(
        visit,
        "policy",
        "Policy",
        form=form,
        items=items,
        presets=estimates(visit.project, items),
        needed={rating: annotations_needed(rating) for rating in RATINGS},
    )


def launch(visit: ProjectVisit) -> HttpResponse:
    form = settings_form(visit, "public guests")
    if form.is_valid():
        save(visit, form.cleaned_data)
        if "open" in visit.request.POST:
            change_state(visit, visit.project.State.OPEN)
        return visit.redirect("launch")
    ready = len(visit.game.training_items)
    return _step(
        visit, "launch", "Launch", form=form, items=corpus_size(visit.project), ready=ready, **links(visit)
    )
