"""One request to the workbench: who asks, about which project, and with what rights."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.contrib.admin import AdminSite
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme

from annotation.kinds.base import Kind
from annotation.models import Player, Project
from crowdgame.access import Right
from crowdgame.problems import Problem
from validation.game import Game, game_of

Form = TypeVar("Form", bound=forms.BaseForm)


@dataclass
class Visit:
    site: AdminSite
    request: HttpRequest

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    @property
    def wants_json(self) -> bool:
        return self.request.headers.get("Accept") == "application/json"

    def form(self, form: type[Form], **options: Any) -> Form:
        """Bound if it was sent."""
        sent = (self.request.POST, self.request.FILES) if self.request.method == "POST" else ()
        return form(*sent, **options)

    def checked(self, form: type[forms.Form], **options: Any) -> dict[str, Any]:
        """The values of a small form that has no page of its own to show errors on."""
        bound = form(self.request.POST, self.request.FILES, **options)
        if not bound.is_valid():
            raise Problem(" ".join(f"{name}: {errors[0]}" for name, errors in bound.errors.items()))
        return bound.cleaned_data

    def asked(self, name: str) -> str:
        """A parameter of the address, fit for a query."""
        return self.request.GET.get(name, "").replace("\0", "").strip()[:200]

    def say(self, message: str) -> None:
        messages.success(self.request, message)

    def back(self) -> HttpResponse:
        address = self.request.headers.get("Referer", "")
        own = url_has_allowed_host_and_scheme(address, self.request.get_host())
        return HttpResponseRedirect(address if own else reverse("admin:index"))

    def render(self, template: str, title: str, **context: Any) -> HttpResponse:
        # The workbench is in English, and its style attributes need decimal points.
        with translation.override("en"):
            shared = self.site.each_context(self.request) | {"title": title}
            return render(self.request, f"admin/workbench/{template}.html", shared | context)


@dataclass
class ProjectVisit(Visit):
    project: Project
    rights: set[Right]

    @cached_property
    def game(self) -> Game:
        return game_of(self.project.pk, self.project.stamp)

    @property
    def kind(self) -> Kind:
        return self.game.kind

    def who(self, player: Player) -> str:
        """Only owners learn who a player is."""
        return str(player) if Right.MANAGE in self.rights else player.pseudonym

    def url(self, name: str, *arguments: object, **query: object) -> str:
        address = reverse(f"admin:{name}", args=[self.project.slug, *arguments])
        return f"{address}?{urlencode(query)}" if query else address

    def redirect(self, name: str, *arguments: object, **query: object) -> HttpResponse:
        return HttpResponseRedirect(self.url(name, *arguments, **query))

    def render(self, template: str, title: str, **context: Any) -> HttpResponse:
        may = {right.name.lower(): right in self.rights for right in Right}
        own = {"project": self.project, "kind": self.kind, "may": may}
        own["kind_templates"] = f"admin/workbench/kinds/{self.kind.name}/"
        return super().render(template, title, **own | context)
