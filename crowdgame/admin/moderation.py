"""Players' comments, and the tags and names that are held back from other players."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from annotation.models import Player
from crowdgame import adjudication
from crowdgame.access import Right
from crowdgame.admin.forms.fields import Ids
from crowdgame.admin.paging import page_of
from crowdgame.admin.visit import ProjectVisit
from crowdgame.published import real_players, visible_interpretations


class ResolveForm(forms.Form):
    comments = Ids(error_messages={"required": "Tick at least one."})
    reopen = forms.BooleanField(required=False)


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(choices=[(each.value, each.label) for each in adjudication.DECIDED])


def comments(visit: ProjectVisit) -> HttpResponse:
    resolved = bool(visit.asked("resolved"))
    found = adjudication.comments(visit.project).filter(resolved=resolved).select_related("player", "item")
    page = page_of(visit, found.order_by("-at", "-pk"))
    rows = [(each, visit.who(each.player)) for each in page.rows]
    return visit.render("comments", "Comments", page=page, rows=rows, resolved=resolved)


def resolve(visit: ProjectVisit) -> HttpResponse:
    sent = visit.checked(ResolveForm)
    adjudication.comments(visit.project).filter(pk__in=sent["comments"]).update(resolved=not sent["reopen"])
    return visit.back()


def held(visit: ProjectVisit) -> HttpResponse:
    decided = bool(visit.asked("decided"))
    states = adjudication.DECIDED if decided else adjudication.HELD
    tags = adjudication.held_tags(visit.project, states).select_related("item")
    # A name says who a player is, so only owners see it.
    names = (
        adjudication.held_names(visit.project, states)
        if Right.MANAGE in visit.rights
        else Player.objects.none()
    )
    page = page_of(visit, tags.order_by("moderation", "pk"))
    return visit.render("held", "Held back", page=page, names=names.order_by("-pk")[:100], decided=decided)


def decide_tag(visit: ProjectVisit, pk: int) -> HttpResponse:
    tag = get_object_or_404(visible_interpretations(visit.project), pk=pk)
    adjudication.moderate_tag(tag, visit.checked(DecisionForm)["decision"], visit.user)
    return visit.back()


def decide_name(visit: ProjectVisit, pk: int) -> HttpResponse:
    player = get_object_or_404(real_players(visit.project), pk=pk)
    adjudication.moderate_name(player, visit.checked(DecisionForm)["decision"])
    return visit.back()
