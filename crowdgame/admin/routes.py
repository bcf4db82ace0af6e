"""Every page of the workbench, with the right that it takes. No view is reached without passing here."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.admin import AdminSite
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from annotation.kinds import KINDS
from annotation.kinds.base import BadAnswer
from crowdgame import access
from crowdgame.access import Right
from crowdgame.admin import (
    accounts,
    configuration,
    dashboard,
    documents,
    exports,
    guide,
    home,
    imports,
    items,
    jobs,
    lifecycle,
    moderation,
    players,
    tags,
    team,
    vocabulary,
)
from crowdgame.admin.visit import ProjectVisit, Visit
from crowdgame.jobs import handling
from crowdgame.problems import Problem

View = Callable[..., HttpResponseBase]
READ, REVIEW, EXPORT, MANAGE = Right.READ, Right.REVIEW, Right.EXPORT, Right.MANAGE
PAGE, FORM, ACTION = ("GET", "HEAD"), ("GET", "HEAD", "POST"), ("POST",)


class Route(NamedTuple):
    name: str
    path: str
    view: View
    right: Right
    methods: tuple[str, ...] = PAGE
    only_if: str = ""  # A fact about the project's kind.


ROUTES = (
    Route("dashboard", "", dashboard.overview, READ),
    Route("instructions", "start/instructions/", guide.instructions, MANAGE, FORM),
    Route("markdown", "start/markdown/", guide.rendered, MANAGE, ACTION),
    Route("training", "start/training/", guide.training, MANAGE, FORM),
    Route("policy", "start/policy/", guide.policy, MANAGE, FORM),
    Route("launch", "start/launch/", guide.launch, MANAGE, FORM),
    Route("settings", "settings/", configuration.edit, MANAGE, FORM),
    Route("state", "state/", lifecycle.set_state, MANAGE, ACTION),
    Route("invitation", "invitation/", lifecycle.renew_invitation, MANAGE, ACTION),
    Route("try", "try/", lifecycle.try_as_player, MANAGE, ACTION),
    Route("clone", "clone/", lifecycle.clone, MANAGE, FORM),
    Route("delete", "delete/", lifecycle.delete, MANAGE, FORM),
    Route("team", "team/", team.listing, MANAGE, FORM),
    Route("dismiss", "team/<int:pk>/remove/", team.remove, MANAGE, ACTION),
    Route("imports", "imports/", imports.upload, MANAGE, FORM),
    Route("confirm", "imports/<int:pk>/", imports.confirm, MANAGE, ACTION),
    Route("exports", "exports/", exports.export, EXPORT, FORM),
    Route("reports", "reports/", exports.reports, EXPORT, FORM),
    Route("job", "jobs/<int:pk>/", jobs.detail, READ),
    Route("job_status", "jobs/<int:pk>/status/", jobs.status, READ),
    Route("download", "jobs/<int:pk>/download/", jobs.download, EXPORT),
    Route("discard", "jobs/<int:pk>/delete/", jobs.discard, READ, ACTION),
    Route("documents", "documents/", documents.listing, READ),
    Route("roles", "documents/roles/", documents.set_roles, MANAGE, ACTION),
    Route("document", "documents/<int:pk>/", documents.detail, READ),
    Route("add_markable", "documents/<int:pk>/add/", documents.add, MANAGE, ACTION, "shared_document"),
    Route("correct_markable", "items/<int:pk>/edges/", documents.correct, MANAGE, ACTION, "shared_document"),
    Route("hide", "items/<int:pk>/hide/", documents.hide, MANAGE, ACTION),
    Route("items", "items/", items.listing, READ),
    Route("item", "items/<int:pk>/", items.detail, READ),
    Route("gold", "items/<int:pk>/gold/", items.set_gold, REVIEW, ACTION),
    Route("review", "review/", items.queue, REVIEW),
    Route("withdraw", "review/withdraw/", items.withdraw, REVIEW, ACTION),
    Route("tags", "tags/", tags.queue, REVIEW, PAGE, "free_text"),
    Route("verdict", "tags/<int:pk>/verdict/", tags.verdict, REVIEW, ACTION, "free_text"),
    Route("accept", "tags/accept/", tags.accept, REVIEW, FORM, "free_text"),
    Route("terms", "terms/", vocabulary.terms, MANAGE, FORM, "free_text"),
    Route("words", "verdict-words/", vocabulary.words, MANAGE, FORM, "free_text"),
    Route("comments", "comments/", moderation.comments, READ),
    Route("resolve", "comments/resolve/", moderation.resolve, REVIEW, ACTION),
    Route("held", "held/", moderation.held, REVIEW),
    Route("moderate_tag", "held/tags/<int:pk>/", moderation.decide_tag, REVIEW, ACTION, "free_text"),
    Route("moderate_name", "held/names/<int:pk>/", moderation.decide_name, MANAGE, ACTION),
    Route("players", "players/", players.listing, READ),
    Route("player", "players/<int:pk>/", players.detail, READ),
    Route("override", "players/<int:pk>/override/", players.override, MANAGE, ACTION),
    Route("participants", "participants/", players.participants, MANAGE),
    Route("participants_csv", "participants.csv", players.participants_csv, MANAGE),
)


def patterns(site: AdminSite) -> list[URLPattern]:
    def add(address: str, view: View, methods: tuple[str, ...], name: str) -> URLPattern:
        checked = site.admin_view(require_http_methods(methods)(view))
        return path(address, _within_size(checked), name=name)

    return [
        add("start/", as_view(site, home.start), FORM, "start"),
        add("token/", as_view(site, accounts.own_token), FORM, "token"),
        *(
            add(f"projects/<slug:slug>/{route.path}", _in_project(site, route), route.methods, route.name)
            for route in ROUTES
        ),
    ]


def as_view(site: AdminSite, view: View) -> View:
    return lambda request: view(Visit(site, request))


def _in_project(site: AdminSite, route: Route) -> View:
    def respond(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
        project = get_object_or_404(access.projects_for(request.user), slug=slug)
        visit = ProjectVisit(site, request, project, access.rights_in(request.user, project.pk))
        vars(request)["visit"] = visit  # For the sidebar.
        if route.right not in visit.rights:
            return _forbidden(visit, f"This is for a project’s {' or '.join(route.right.value)}.")
        if route.only_if and not getattr(KINDS[project.kind], route.only_if):
            raise Http404
        try:
            return route.view(visit, **arguments)
        except (Problem, BadAnswer) as error:
            if visit.wants_json:
                return JsonResponse({"detail": str(error)}, status=400)
            if request.method != "POST":
                return _forbidden(visit, str(error))
            messages.error(request, str(error))
            return visit.back()

    return respond


def _within_size(view: View) -> View:
    """Refuse by the declared length. The CSRF check reads the whole body, so `admin_view` makes it afterwards."""

    @csrf_exempt
    def respond(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if reason := handling.oversize(request.META):
            return HttpResponse(reason, "text/plain; charset=utf-8", status=413)
        return view(request, **arguments)

    return respond


def _forbidden(visit: Visit, reason: str) -> HttpResponseBase:
    response = visit.render("refusal", "Not possible", reason=reason)
    response.status_code = 403
    return response
