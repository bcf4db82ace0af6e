"""The sidebar: the pages that this person may open, in the project at hand."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from crowdgame import access
from crowdgame.admin.routes import ROUTES
from crowdgame.admin.visit import ProjectVisit

Link = dict[str, Any]

_ROUTES = {route.name: route for route in ROUTES}
# Title, icon, and the page, followed by the others that lie under it.
_GROUPS = {
    "": (
        ("Dashboard", "monitoring", "dashboard"),
        ("Documents", "description", "documents document"),
        ("Items", "list_alt", "items item"),
        ("Players", "group", "players player participants"),
    ),
    "Review": (
        ("Review queue", "gavel", "review tags accept"),
        ("Comments", "chat_bubble", "comments"),
        ("Held back", "flag", "held"),
    ),
    "Data": (
        ("Import", "upload", "imports"),
        ("Export", "download", "exports"),
        ("Reports", "analytics", "reports"),
        ("Vocabulary", "menu_book", "terms words"),
    ),
    "Set up": (
        ("Guided start", "rocket_launch", "launch instructions training policy"),
        ("Settings", "tune", "settings clone delete"),
        ("Team", "badge", "team"),
    ),
}


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    current = request.resolver_match.url_name or "" if request.resolver_match else ""
    visit: ProjectVisit | None = getattr(request, "visit", None)

    def link(title: str, icon: str, name: str, prefix: str = "") -> Link:
        return _link(title, icon, reverse(f"admin:{name}"), current.startswith(prefix or name))

    general = [link("Projects", "folder_open", "index")]
    if visit:
        return [{"items": general}, *_project_groups(visit, current)]
    if access.may_create(request.user):
        general.append(link("New project", "add_circle", "start"))
    groups: list[dict[str, Any]] = [{"items": [*general, link("Your API token", "key", "token")]}]
    if getattr(request.user, "is_superuser", False):
        site = [
            link("Users", "person", "auth_user_changelist", "auth_user"),
            link("Groups", "groups", "auth_group_changelist", "auth_group"),
            link("Tokens", "vpn_key", "authtoken_tokenproxy_changelist", "authtoken"),
        ]
        groups.append({"title": "Site", "separator": True, "items": site})
    return groups


def _project_groups(visit: ProjectVisit, current: str) -> list[dict[str, Any]]:
    groups = []
    for heading, entries in _GROUPS.items():
        links = []
        for title, icon, pages in entries:
            route = _ROUTES[pages.split()[0]]
            if route.right in visit.rights and (not route.only_if or getattr(visit.kind, route.only_if)):
                links.append(_link(title, icon, visit.url(route.name), current in pages.split()))
        groups.append({"title": heading or visit.project.name, "separator": not heading, "items": links})
    return groups


def _link(title: str, icon: str, address: str, active: bool) -> Link:
    # The theme prints a link's title unescaped, so it is never a user's text. It escapes a group's.
    return {"title": title, "icon": icon, "link": address, "active": active, "has_permission": True}
