"""Projects and their members."""

from typing import Any

import django_filters
from django.db.models import Exists, OuterRef, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.models import Member, Project
from annotation.models.projects import random_token
from crowdgame import access, adjudication, cloning, deletion, members, projects
from crowdgame.access import Right
from crowdgame.api import play_shapes
from crowdgame.api import project_shapes as shapes
from crowdgame.api.base import AccountView, ProjectView
from crowdgame.formats.wording import counted
from crowdgame.play import joining
from crowdgame.problems import Problem
from crowdgame.reports.progress import progress


def _with_rights(user: access.Someone) -> QuerySet[Project]:
    rights = {each.name: Exists(access.projects_for(user, each).filter(pk=OuterRef("pk"))) for each in Right}
    return access.projects_for(user).annotate(**rights)


def _shown(view: AccountView, project: Project, status: int = 200) -> Response:
    return Response(shapes.ProjectSerializer(_with_rights(view.user).get(pk=project.pk)).data, status)


def _require_requester(view: AccountView) -> None:
    if not access.may_create(view.user):
        raise exceptions.PermissionDenied("Only staff accounts create projects.")


class ProjectFilters(django_filters.FilterSet):
    class Meta:
        model = Project
        fields = ("kind", "state")


@extend_schema(tags=["projects"])
class Projects(mixins.ListModelMixin, AccountView):
    """The projects in which the caller has a role."""

    serializer_class = shapes.ProjectSerializer
    filterset_class = ProjectFilters

    def get_queryset(self) -> QuerySet[Project]:
        return _with_rights(self.request.user)

    @extend_schema(request=shapes.NewProjectSerializer, responses={201: shapes.ProjectSerializer})
    def create(self, request: Request) -> Response:
        """Create a draft, owned by the caller. It takes a staff account."""
        _require_requester(self)
        return _shown(self, cloning.create(Project(**self.sent(shapes.NewProjectSerializer)), self.user), 201)


@extend_schema(tags=["projects"])
class OneProject(ProjectView):
    serializer_class = shapes.ProjectSerializer

    def retrieve(self, request: Request, slug: str) -> Response:
        """A project's settings."""
        return _shown(self, self.project)

    def partial_update(self, request: Request, slug: str) -> Response:
        """Change settings, or open, pause or close the project. Results follow within seconds."""
        project, sent = self.project, self.sent(shapes.ProjectSerializer, partial=True)
        changes = {name: value for name, value in sent.items() if value != getattr(project, name)}
        if changes:
            projects.configure(project, changes)
            adjudication.settle(project.pk)
        return _shown(self, project)

    @extend_schema(
        parameters=[shapes.ConfirmationSerializer], responses={204: None, 409: shapes.LossesSerializer}
    )
    def destroy(self, request: Request, slug: str) -> Response:
        """Delete the project for good. Refused, with what would be lost, unless `decisions` is the right number."""
        project, confirmed = self.project, shapes.ConfirmationSerializer(data=request.query_params)
        confirmed.is_valid(raise_exception=True)
        losses = deletion.losses(project)
        try:
            if confirmed.validated_data.get("decisions") != (count := losses["decisions"]):
                raise Problem(
                    f"This destroys {counted(count, 'decision')}. To confirm, add ?decisions={count}."
                )
            deletion.delete(project)
        except Problem as refusal:
            return Response({"detail": str(refusal)} | losses, 409)
        return Response(status=204)

    @extend_schema(request=shapes.CloneSerializer, responses={201: shapes.ProjectSerializer})
    def clone(self, request: Request, slug: str) -> Response:
        """A new draft with the same settings. Its first job copies the training, and no players or decisions."""
        _require_requester(self)
        return _shown(
            self, cloning.clone(self.project, user=self.user, **self.sent(shapes.CloneSerializer)), 201
        )

    @extend_schema(request=None)
    def renew_invitation(self, request: Request, slug: str) -> Response:
        """Replace the invitation. Those who have joined go on playing."""
        self.project.touch(invitation=random_token())
        return _shown(self, self.project)

    @extend_schema(request=None, responses=play_shapes.Joined)
    def trial(self, request: Request, slug: str) -> Response:
        """A player's token with which to try the project, in any state. Nothing that it does counts."""
        return Response({"token": joining.join_on_trial(self.project).token})

    @extend_schema(responses=shapes.ProgressSerializer)
    def progress(self, request: Request, slug: str) -> Response:
        """How far the crowd has got."""
        return Response(shapes.ProgressSerializer(progress(self.project)).data)


@extend_schema(tags=["members"])
class Members(mixins.ListModelMixin, ProjectView):
    """The project's team."""

    serializer_class = shapes.MemberSerializer
    needs = {"list": Right.MANAGE}

    def rows(self) -> QuerySet[Member]:
        return self.project.members.select_related("user")

    @extend_schema(request=shapes.NewMemberSerializer)
    def create(self, request: Request, slug: str) -> Response:
        """Add an account by its exact username, or change its role."""
        member = members.set_member(self.project, **self.sent(shapes.NewMemberSerializer))
        return Response(self.get_serializer(member).data, 201)

    def partial_update(self, request: Request, **_: Any) -> Response:
        """Change a member's role. A project always keeps an owner."""
        member = self.get_object()
        role = self.sent(shapes.MemberSerializer, partial=True).get("role", member.role)
        return Response(
            self.get_serializer(members.set_member(self.project, member.user.username, role)).data
        )

    def destroy(self, request: Request, **_: Any) -> Response:
        """Remove a member. Their reviews stay."""
        members.remove_member(self.get_object())
        return Response(status=204)
