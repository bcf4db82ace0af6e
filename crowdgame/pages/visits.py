"""Who is looking at which project: what every page of a project starts from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from annotation.models import Player, Project
from crowdgame.api.play import JoinThrottle
from crowdgame.play import identity, joining
from crowdgame.play.refusals import NotFound, Refusal, TooFast
from validation.game import Game, game_of

INVITATIONS = "invitations"  # In the session, so that an invitation outlasts signing up.
View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    game: Game
    player: Player | None
    invitation: str

    @property
    def project(self) -> Project:
        return self.game.project

    def render(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        context |= {"project": self.project, "player": self.player, "kind": self.game.kind}
        return render(self.request, f"pages/{template}.html", context, status=status)

    def to(self, page: str) -> HttpResponse:
        return redirect(page, self.project.slug)

    def count_new_player(self) -> None:
        if not JoinThrottle().allow_request(self.request, None):  # type: ignore[arg-type]
            raise TooFast(_("Too many new players have come from this address. Try again in a minute."))


def personal(view: View) -> View:
    """No cache may keep the page, or Back would show it to a kiosk's next visitor."""
    return gzip_page(never_cache(view))


def project_page(view: Callable[[Visit], HttpResponse]) -> View:
    """For a page that anybody may see who may know of the project."""

    @personal
    @wraps(view)
    def page(request: HttpRequest, slug: str) -> HttpResponse:
        try:
            return view(_visit(request, slug))
        except NotFound as refusal:
            raise Http404 from refusal
        except Refusal as refusal:
            context = {"reason": str(refusal), "slug": slug}
            return render(request, "pages/refused.html", context, status=refusal.status)

    return page


def player_page(view: Callable[[Visit, Player], HttpResponse]) -> View:
    """For a page of somebody who has joined. Others are sent to the project's own page."""

    @project_page
    @wraps(view)
    def page(visit: Visit) -> HttpResponse:
        if visit.player:
            return view(visit, visit.player)
        if visit.request.method == "POST" and visit.request.accepts("text/html"):
            messages.warning(visit.request, _("Nothing was saved, because you are no longer signed in."))
        return visit.to("project")

    return page


def _visit(request: HttpRequest, slug: str) -> Visit:
    found = Project.objects.filter(slug=slug).values_list("pk", "stamp").first()
    if found is None:
        raise Http404
    game = game_of(*found)
    project, invitations = game.project, request.session.get(INVITATIONS, {})
    if not project.public and constant_time_compare(request.GET.get("invitation", ""), project.invitation):
        invitations = request.session[INVITATIONS] = invitations | {str(game.id): project.invitation}
    player, invitation = identity.player_in(request, game.id), invitations.get(str(game.id), "")
    if player is None and not joining.may_see(project, identity.account(request), invitation):
        raise Http404
    return Visit(request, game, player, invitation)
