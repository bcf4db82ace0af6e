"""What every view of the requesters' API shares: the project, the caller's rights in it, and strict bodies."""

import math
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import exceptions, serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from annotation.kinds import KINDS
from annotation.kinds.base import Kind
from annotation.models import Project
from crowdgame import access
from crowdgame.access import Right


class Body(serializers.Serializer[Any]):
    """A misspelt field is refused, since ignoring it would look like success."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := [name for name in data if name not in self.fields]):
            raise serializers.ValidationError(
                {name[:50]: ["There is no such field."] for name in unknown[:10]}
            )
        values = super().to_internal_value(data)
        for name, value in values.items():
            if isinstance(value, float) and not math.isfinite(value):
                raise serializers.ValidationError({name: ["Give a number."]})
        return values


@extend_schema_field(OpenApiTypes.DATETIME)
class Moment(serializers.ReadOnlyField):
    """A Unix time."""

    def __init__(self) -> None:
        super().__init__(allow_null=True)

    def to_representation(self, value: float) -> datetime:
        return datetime.fromtimestamp(value, UTC)


class LengthRequired(exceptions.APIException):
    status_code = 411
    default_detail = "Send the body with a Content-Length, not in chunks."


class AccountView(GenericViewSet[Any]):
    lookup_url_kwarg = "id"

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def sent(self, body: type[serializers.Serializer[Any]], partial: bool = False) -> dict[str, Any]:
        headers = self.request.headers
        if "Transfer-Encoding" in headers and not headers.get("Content-Length"):
            raise LengthRequired  # Django reads no such body, and an empty PATCH would look like success.
        checked = body(data=self.request.data, partial=partial)
        checked.is_valid(raise_exception=True)
        return dict(checked.validated_data)


class ProjectView(AccountView):
    """Below `projects/{slug}`. Reading takes `Right.READ` and anything else `Right.MANAGE`, unless `needs` says."""

    needs: Mapping[str, Right] = {}  # By action.

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        usual = Right.READ if request.method in SAFE_METHODS else Right.MANAGE
        self.require(self.needs.get(self.action, usual) if self.action else Right.READ)

    def require(self, right: Right, what: str = "This") -> None:
        if right not in self.rights:
            raise exceptions.PermissionDenied(f"{what} is for a project’s {' or '.join(right.value)}.")

    @cached_property
    def project(self) -> Project:
        project = access.projects_for(self.user).filter(slug=self.kwargs["slug"]).first()
        if project is None:  # The same for somebody else's as for one that does not exist.
            raise exceptions.NotFound("You have no such project.")
        return project

    @cached_property
    def rights(self) -> set[Right]:
        return access.rights_in(self.user, self.project.pk)

    @property
    def kind(self) -> Kind:
        return KINDS[self.project.kind]

    def rows(self) -> Any:
        """The project's rows that the caller may see."""
        raise NotImplementedError

    def get_queryset(self) -> Any:
        if getattr(self, "swagger_fake_view", False):  # The schema is made with no project.
            return self.get_serializer_class().Meta.model.objects.none()  # type: ignore[attr-defined]
        return self.rows()

    def named(self, rows: Any, field: str, pk: int) -> Any:
        """The row that a field of the body names."""
        found = rows.filter(pk=pk).first()
        if found is None:
            raise serializers.ValidationError({field: [f"This project has no such {field}."]})
        return found
