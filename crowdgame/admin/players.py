"""Players: how far each is believed and why, excluding and reinstating, and paid participants."""

import io

from django import forms
from django.db.models import F, Q
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404

from annotation.models import Annotation, Player, Purpose
from crowdgame.access import Right
from crowdgame.adjudication import settle
from crowdgame.admin.lifecycle import links
from crowdgame.admin.paging import page_of
from crowdgame.admin.visit import ProjectVisit
from crowdgame.published import real_players
from crowdgame.reports import players
from reputation.models import Standing
from reputation.questionnaire import QUESTIONS
from reputation.standings import set_override, topic_opinions

_VIEWS = {"suspected": ~Q(suspicion=""), "excluded": Q(excluded=True)}
_ORDERS = {"decisions": "standing__decisions", "rating": "rating", "seen": "last_seen"}


class OverrideForm(forms.Form):
    override = forms.ChoiceField(choices=Player.Override.choices, required=False)


def listing(visit: ProjectVisit) -> HttpResponse:
    view = visit.asked("view")
    found = real_players(visit.project).filter(_VIEWS.get(view, Q())).select_related("standing")
    if query := visit.asked("q"):
        named = Q(pseudonym__icontains=query)
        if Right.MANAGE in visit.rights:
            named |= Q(name__icontains=query) | Q(key__icontains=query) | Q(participant=query)
        found = found.filter(named)
    order = F(_ORDERS.get(visit.asked("order"), _ORDERS["decisions"])).desc(nulls_last=True)
    page = page_of(visit, found.defer("standing__counts").order_by(order, "pk"))
    rows = [(each, visit.who(each), players.moment(each.last_seen)) for each in page.rows]
    return visit.render("players/list", "Players", page=page, rows=rows, views=_VIEWS, view=view)


def detail(visit: ProjectVisit, pk: int) -> HttpResponse:
    player = get_object_or_404(real_players(visit.project).select_related("standing", "user"), pk=pk)
    standing = getattr(player, "standing", None) or Standing()
    topics = sorted(topic_opinions(standing.counts).items(), key=lambda each: each[1].uncertainty)
    model = visit.game.parameters
    latest = Annotation.objects.filter(
        player=player, purpose=Purpose.WORK, batch__lte=visit.project.published
    )
    labels = {question.key: question.label for question in QUESTIONS}
    profile = player.profile if Right.MANAGE in visit.rights else {}
    return visit.render(
        "players/detail",
        visit.who(player),
        player=player,
        standing=standing,
        opinions=[("Overall", standing.opinion), *topics[:30]],
        reliability=model.reliability(pk) if model else None,
        habits=players.habits(player, standing.counts),
        profile=[(labels.get(key, key), value) for key, value in profile.items()],
        joined=players.moment(player.joined),
        seen=players.moment(player.last_seen),
        latest=latest.select_related("item", "interpretation").order_by("-pk")[:15],
    )


def override(visit: ProjectVisit, pk: int) -> HttpResponse:
    player = get_object_or_404(real_players(visit.project), pk=pk)
    set_override(player, visit.checked(OverrideForm)["override"])
    settle(visit.project.pk)
    outcome = "is excluded. Their decisions are kept, but do not count" if player.excluded else "counts"
    visit.say(f"{player} {outcome}.")
    return visit.redirect("player", pk)


def participants(visit: ProjectVisit) -> HttpResponse:
    page = page_of(visit, players.paid_players(visit.project))
    rows = [(each.pk, players.participant(visit.project, each)) for each in page.rows]
    return visit.render("players/participants", "Paid participants", page=page, rows=rows, **links(visit))


def participants_csv(visit: ProjectVisit) -> FileResponse:
    table = io.BytesIO()
    players.write_participants(visit.project, table)
    table.seek(0)
    return FileResponse(table, as_attachment=True, filename=f"{visit.project.slug}-participants.csv")
