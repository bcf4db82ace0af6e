"""The admin site. Projects' data has no site-wide list: every page of it lies below one project."""

from typing import Any

from django.contrib.auth.models import Group, User
from django.http import HttpRequest
from rest_framework.authtoken.models import TokenProxy
from unfold.sites import UnfoldAdminSite

from crowdgame import access
from crowdgame.admin import accounts, home, navigation, routes


class Workbench(UnfoldAdminSite):
    login_form = accounts.SignInForm

    def has_permission(self, request: HttpRequest) -> bool:
        return access.may_enter(request.user)

    def extra_urls(self) -> list[Any]:
        return routes.patterns(self)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return routes.as_view(self, home.project_list)(request)

    def get_sidebar_list(self, request: HttpRequest) -> list[dict[str, Any]]:
        return navigation.sidebar(request)


site = Workbench()
site.register(User, accounts.UserAdmin)
site.register(Group, accounts.GroupAdmin)
site.register(TokenProxy, accounts.TokenAdmin)
