"""The front page, a project's page, and joining and leaving."""

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.kinds import KINDS
from annotation.models import Player, Project
from crowdgame.markup import markdown
from crowdgame.pages.visits import INVITATIONS, Visit, personal, player_page, project_page
from crowdgame.play import identity, joining
from crowdgame.play.progress import progress_of
from crowdgame.play.refusals import NotAllowed
from crowdgame.play.score import score_of
from reputation.points import match_points
from reputation.training import answers_needed

PROJECTS_PER_PAGE = 12


@personal
def home(request: HttpRequest) -> HttpResponse:
    own = {player.project_id: player for player in identity.players_of(request).select_related("standing")}
    listed = Project.objects.filter(Q(public=True) | Q(pk__in=own), state=Project.State.OPEN).order_by("pk")
    page = Paginator(listed, PROJECTS_PER_PAGE).get_page(request.GET.get("page"))
    projects = list(page)
    cases = [
        {
            "project": project,
            "kind": KINDS[project.kind],
            "progress": progress,
            "score": score_of(own[project.pk]) if project.pk in own else None,
        }
        for project, progress in zip(projects, progress_of(projects), strict=True)
    ]
    return render(request, "pages/home.html", {"cases": cases, "page": page})


@project_page
def project(visit: Visit) -> HttpResponse:
    return visit.render(
        "project",
        progress=progress_of([visit.project])[0],
        score=visit.player and score_of(visit.player),
        instructions=markdown(visit.project.instructions),
        training=answers_needed(visit.game),
        match=match_points(visit.game.policy),
    )


@project_page
def join(visit: Visit) -> HttpResponse:
    user = identity.account(visit.request)
    if visit.player is None:
        if user is None and not visit.project.guests:
            return redirect_to_login(reverse("project", args=[visit.project.slug]))
        visit.count_new_player()
        player = joining.join(visit.project, user, visit.invitation)
        if user is None:
            identity.remember_guest(visit.request.session, player)
    return visit.to("play")


@player_page
def next_visitor(visit: Visit, player: Player) -> HttpResponse:
    """Hand a kiosk over. Nothing of the last visitor stays in the session."""
    if identity.account(visit.request) or player.participant:
        raise NotAllowed(_("Only a guest can hand over to the next visitor."))
    visit.count_new_player()
    newcomer = joining.join(visit.project, None, visit.invitation)
    visit.request.session.flush()
    visit.request.session[INVITATIONS] = {str(visit.game.id): visit.invitation}
    identity.remember_guest(visit.request.session, newcomer)
    return visit.to("play")


@player_page
def leave(visit: Visit, player: Player) -> HttpResponse:
    """End a trial or a paid study, and be whoever the session was before."""
    if player.trial or player.participant:
        identity.drop_guest(visit.request.session, visit.game.id)
    if player.trial:
        draft = visit.project.state == Project.State.DRAFT
        return visit.to("admin:launch" if draft else "admin:dashboard")
    return redirect("home")
