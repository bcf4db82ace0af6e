"""The API that browsers and other clients play through."""

from collections.abc import Mapping
from typing import Any

from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, throttling
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.models import Item, Project
from crowdgame.api import play_shapes as shapes
from crowdgame.api.authentication import PlayerToken
from crowdgame.api.codec import JSONRenderer
from crowdgame.play import identity, joining, loop, moderation
from crowdgame.play.refusals import NotAllowed, NotFound, Refusal

_PROBLEMS = dict.fromkeys((400, 401, 403, 404, 409, 413, 429), shapes.Problem)


def _documented(request: Any, response: Any, status: int = 200) -> Any:
    return extend_schema(tags=["play"], request=request, responses={status: response} | _PROBLEMS)


def _body(request: Request) -> Mapping[str, object]:
    if not isinstance(request.data, dict):
        raise Refusal(_("The body must be a JSON object."))
    return request.data


def _project(slug: str) -> Project:
    project = Project.objects.filter(slug=slug).first()
    if project is None:
        raise NotFound(_("There is no such project, or it needs an invitation."))
    return project


def _player_of_task(request: Request, task: int) -> int:
    if isinstance(request.auth, PlayerToken):
        return request.auth.player
    if not (identity.account(request) or request.session.get(identity.GUESTS)):
        raise exceptions.NotAuthenticated
    project = Item.objects.filter(tasks=task).values_list("project", flat=True).first()
    player = identity.player_in(request, project) if project else None
    if player is None:
        raise NotFound(_("No such task was given to you."))
    return player.pk


class JoinThrottle(throttling.SimpleRateThrottle):
    scope = "join"

    def get_cache_key(self, request: Request, view: APIView) -> str:
        return f"join:{self.get_ident(request)}"


class PlayView(APIView):
    permission_classes = [AllowAny]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple[JSONRenderer, str]:
        """Always JSON, which spares parsing `Accept` on every answer."""
        return JSONRenderer(), JSONRenderer.media_type


class Join(PlayView):
    throttle_classes = [JoinThrottle]

    @_documented(shapes.JoinRequest, shapes.Joined)
    def post(self, request: Request, slug: str) -> Response:
        """Join as a new guest or, when signed in, as the account's player."""
        invitation = str(_body(request).get("invitation", ""))
        player = joining.join(_project(slug), identity.account(request), invitation)
        return Response({"token": player.token})


class Next(PlayView):
    @_documented(None, shapes.Offer)
    def post(self, request: Request, slug: str) -> Response:
        """The task that the player holds, or else a new one."""
        project = _project(slug)
        if isinstance(request.auth, PlayerToken):
            if request.auth.project != project.pk:
                raise NotAllowed(_("This token is for another project."))
            return Response(loop.next_task(request.auth.player))
        player, user = identity.player_in(request, project.pk), identity.account(request)
        if player is None and user is None:
            raise exceptions.NotAuthenticated
        return Response(loop.next_task((player or joining.join(project, user)).pk))


class Answer(PlayView):
    @_documented(shapes.Move, shapes.Answered)
    def post(self, request: Request, task: int) -> Response:
        """Answer a task and get the next. Sending the same answer again is safe."""
        return Response(loop.answer(_player_of_task(request, task), task, _body(request)))


@method_decorator(gzip_page, name="dispatch")
class TaskDocument(PlayView):
    @_documented(None, dict)
    def get(self, request: Request, task: int) -> Response:
        """The text around the task's item, as tokens and markables."""
        return Response(loop.task_document(_player_of_task(request, task), task))


class TaskComment(PlayView):
    @_documented(shapes.Remark, None, 204)
    def post(self, request: Request, task: int) -> Response:
        """Leave a comment on the task's item, for the project's team."""
        loop.comment(_player_of_task(request, task), task, _body(request).get("text"))
        return Response(status=204)


class TaskReport(PlayView):
    @_documented(None, None, 204)
    def post(self, request: Request, task: int) -> Response:
        """Report the tag shown for validation as offensive. It is held until staff decide."""
        moderation.report_answer(_player_of_task(request, task), task)
        return Response(status=204)
