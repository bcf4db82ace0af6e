"""Signing in, one's own API token, and the accounts that only superusers see."""

from typing import Any

from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from rest_framework.authtoken import admin as token_admin
from rest_framework.authtoken.models import Token
from unfold import forms
from unfold.admin import ModelAdmin

from crowdgame import access
from crowdgame.admin.paging import PER_PAGE
from crowdgame.admin.visit import Visit
from crowdgame.play import joining


class SignInForm(forms.AuthenticationForm):
    error_messages = {
        **forms.AuthenticationForm.error_messages,
        "invalid_login": "Enter the username and password of a requester, or of a member of a project.",
    }

    def confirm_login_allowed(self, user: User) -> None:
        if not access.may_enter(user):
            raise self.get_invalid_login_error()


def own_token(visit: Visit) -> HttpResponse:
    """A token is shown once, in the reply to the request that made it."""
    tokens, key = Token.objects.filter(user=visit.user), ""
    if visit.request.method == "POST":
        with transaction.atomic():
            tokens.delete()
            if "revoke" not in visit.request.POST:
                key = Token.objects.create(user=visit.user).key
    address = visit.request.build_absolute_uri("/api/v1/")
    return visit.render("token", "Your API token", token=tokens.first(), key=key, address=address)


class ForSuperusers(ModelAdmin):
    """Django's model permissions open nothing here: whoever edits accounts can become anybody."""

    list_per_page = PER_PAGE

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(getattr(request.user, "is_superuser", False))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    has_change_permission = has_delete_permission = has_view_permission


class UserAdmin(auth_admin.UserAdmin, ForSuperusers):  # type: ignore[type-arg]
    form = forms.UserChangeForm
    add_form = forms.UserCreationForm
    change_password_form = forms.AdminPasswordChangeForm
    list_display = ("username", "email", "is_staff", "is_superuser", "last_login")
    filter_horizontal = ()
    autocomplete_fields = ("groups",)
    fieldsets = (
        (None, {"fields": ("username", "password", "email")}),
        (
            "Access",
            {
                "fields": ("is_active", "is_staff", "is_superuser", "groups"),
                "description": "Staff may create projects. Owners give roles on each project’s Team page.",
            },
        ),
    )
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "is_staff")}),)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, User.objects.filter(pk=obj.pk))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            for player in user.players.all():
                joining.forget(player)
        queryset.delete()


class GroupAdmin(auth_admin.GroupAdmin, ForSuperusers):
    pass


class TokenAdmin(token_admin.TokenAdmin, ForSuperusers):
    list_display = ("user", "created")
    autocomplete_fields = ("user",)
