"""Polling a job, and downloading, confirming or deleting it."""

from functools import cached_property
from typing import Any

import django_filters
from django.db.models import QuerySet
from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from crowdgame.access import Right
from crowdgame.api import job_shapes as shapes
from crowdgame.api.base import ProjectView
from crowdgame.api.listing import NewestFirst
from crowdgame.jobs import handling
from crowdgame.models import Job
from crowdgame.play.refusals import Conflict


class JobFilters(django_filters.FilterSet):
    class Meta:
        model = Job
        fields = ("action", "state")


class JobView(ProjectView):
    serializer_class = shapes.JobSerializer

    @cached_property
    def worker_coming(self) -> bool:
        return handling.worker_coming()

    def accepted(self, job: Job) -> Response:
        shown = self.get_serializer(job).data
        return Response(shown, 202, headers={"Location": shown["url"]})


def starts_job(body: Any) -> Any:
    return extend_schema(request=body, responses={202: shapes.JobSerializer})


@extend_schema(tags=["jobs"])
class Jobs(mixins.ListModelMixin, mixins.RetrieveModelMixin, JobView):
    """The jobs that the caller's role may see, newest first."""

    filterset_class = JobFilters
    pagination_class = NewestFirst
    needs = {"download": Right.EXPORT, "destroy": Right.READ}

    def get_serializer_class(self) -> type[shapes.JobSummarySerializer]:
        return shapes.JobSummarySerializer if self.action == "list" else shapes.JobSerializer

    def rows(self) -> QuerySet[Job]:
        found = handling.visible(self.project, self.rights)
        return found.defer("report") if self.action == "list" else found

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force or self.action == "download")

    def destroy(self, request: Request, **_: Any) -> Response:
        """Cancel a waiting job, or delete a finished one with its file. Only an owner deletes somebody else's."""
        job = self.get_object()
        if job.user_id != self.user.pk:
            self.require(Right.MANAGE, "Deleting somebody else’s job")
        handling.discard(job)
        return Response(status=204)

    @extend_schema(responses={(200, "*/*"): OpenApiTypes.BINARY})
    def download(self, request: Request, **_: Any) -> FileResponse:
        """The file of a finished export."""
        return handling.download(self.get_object())

    @starts_job(None)
    def confirm(self, request: Request, **_: Any) -> Response:
        """Import the files of a finished preview."""
        job = self.get_object()
        if (job.action, job.state) != ("preview", Job.State.DONE):
            raise Conflict("Only a finished preview can be confirmed.")
        handling.resubmit(job, "import", job.options)
        return self.accepted(self.get_object())
