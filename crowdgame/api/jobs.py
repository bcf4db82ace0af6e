"""Imports, exports and reports. Each starts a job, which the caller polls."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import django_filters
from django.conf import settings
from django.db.models import QuerySet
from django.http import FileResponse
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.models import Document
from crowdgame import jobs
from crowdgame.access import Right
from crowdgame.api.base import Body, ProjectView
from crowdgame.api.listing import NewestFirst
from crowdgame.exports import service as exports
from crowdgame.exports.corpus import ANSWERS, ExportOptions
from crowdgame.formats.limits import megabytes
from crowdgame.jobs import handling
from crowdgame.models import Job
from crowdgame.play.refusals import Conflict
from crowdgame.problems import Problem
from validation.game import game_of
from validation.policy import Scoring


class TooLarge(exceptions.APIException):
    status_code = 413


class JobSummarySerializer(s.ModelSerializer[Job]):
    url = s.SerializerMethodField(help_text="Poll it until `state` is done or failed.")
    download = s.SerializerMethodField()
    stuck = s.SerializerMethodField(help_text="It is waiting, and no worker is running.")

    class Meta:
        model = Job
        fields: tuple[str, ...] = (
            *(
                "id",
                "url",
                "action",
                "options",
                "state",
                "stuck",
                "progress",
                "message",
                "download",
                "created",
            ),
        )

    def _address(self, name: str, job: Job) -> str:
        view: JobView = self.context["view"]
        return str(view.request.build_absolute_uri(reverse(name, args=[view.project.slug, job.pk])))

    def get_url(self, job: Job) -> str:
        return self._address("api-job", job)

    def get_download(self, job: Job) -> str | None:
        return self._address("api-download", job) if job.output else None

    def get_stuck(self, job: Job) -> bool:
        return job.state == Job.State.WAITING and not self.context["view"].worker_coming


class JobSerializer(JobSummarySerializer):
    class Meta(JobSummarySerializer.Meta):
        fields = (*JobSummarySerializer.Meta.fields, "report")


class ImportSerializer(Body):
    files = s.ListField(child=s.FileField(allow_empty_file=True), allow_empty=False)
    role = s.ChoiceField(Document.Role.choices, default=Document.Role.CORPUS.value)
    gold = s.BooleanField(default=False, help_text="Take the files' coreference chains as gold.")
    column = s.ListField(
        child=s.RegexField("^[^=]+=.+$", error_messages={"invalid": "Write it as ROLE=HEADER."}),
        default=list,
        help_text="Name a table's column, as in `title=Name`.",
    )
    preview = s.BooleanField(default=False, help_text="Only report what the files hold, and their errors.")


class TermsSerializer(Body):
    file = s.FileField(help_text="A table of terms and their addresses.")


class ExportSerializer(Body):
    format = s.CharField(help_text="One of the project's `formats`.")
    rule = s.ChoiceField(
        list(map(str, Scoring)), default="", allow_blank=True, help_text="In place of the project's."
    )
    min_confidence = s.FloatField(
        min_value=0, max_value=1, default=0.0, help_text="Less certain answers stay blank."
    )
    answers = s.ChoiceField(ANSWERS, default="best", help_text="`best` is gold, or else the crowd's.")
    profiles = s.BooleanField(default=False, help_text="Include players' questionnaire answers. For owners.")


class FormatSerializer(s.Serializer[Any]):
    name = s.CharField()
    title = s.CharField()
    suffix = s.CharField()


class ReportSerializer(Body):
    report = s.ChoiceField(handling.REPORTS)


class AcceptanceSerializer(Body):
    precision = s.FloatField(min_value=0.5, max_value=1, help_text="The share of them that should be useful.")


class JobFilters(django_filters.FilterSet):
    class Meta:
        model = Job
        fields = ("action", "state")


class JobView(ProjectView):
    serializer_class = JobSerializer

    @cached_property
    def worker_coming(self) -> bool:
        return handling.worker_coming()

    def accepted(self, job: Job) -> Response:
        shown = self.get_serializer(job).data
        return Response(shown, 202, headers={"Location": shown["url"]})

    def start(self, action: str, options: Mapping[str, Any], uploads: Sequence[Any] = ()) -> Response:
        return self.accepted(jobs.start(self.project, self.user, action, options, uploads))

    def require_tags(self) -> None:
        if not self.kind.free_text:
            raise Problem("This kind of project has no tags.")


def _starts(body: Any) -> Any:
    return extend_schema(request=body, responses={202: JobSerializer})


@extend_schema(tags=["jobs"])
class Uploads(JobView):
    parser_classes = [MultiPartParser]

    def initial(self, request: Request, *arguments: Any, **options: Any) -> None:
        # Before authentication, whose CSRF check reads the body.
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > settings.MAX_UPLOAD_BYTES:
            raise TooLarge(
                f"An upload can hold {megabytes(settings.MAX_UPLOAD_BYTES)} at most. Send it in parts."
            )
        super().initial(request, *arguments, **options)

    @_starts(ImportSerializer)
    def imports(self, request: Request, slug: str) -> Response:
        """Import files: all of them or, if any has an error, none."""
        sent = self.sent(ImportSerializer)
        columns = dict(each.split("=", 1) for each in sent["column"])
        options = {"role": sent["role"], "gold": sent["gold"], "columns": columns}
        return self.start("preview" if sent["preview"] else "import", options, sent["files"])

    @_starts(TermsSerializer)
    def terms(self, request: Request, slug: str) -> Response:
        """Replace the vocabulary that tags are matched to."""
        self.require_tags()
        return self.start("terms", {}, [self.sent(TermsSerializer)["file"]])


@extend_schema(tags=["jobs"])
class Orders(JobView):
    needs = {"exports": Right.EXPORT, "reports": Right.EXPORT, "accept": Right.REVIEW}
    pagination_class = None

    @extend_schema(responses=FormatSerializer(many=True))
    def formats(self, request: Request, slug: str) -> Response:
        """The formats in which this project can be exported."""
        return Response(FormatSerializer(exports.formats_of(self.project).values(), many=True).data)

    @_starts(ExportSerializer)
    def exports(self, request: Request, slug: str) -> Response:
        """Export the project. The finished job has a `download`, and its `message` says what was left out."""
        options = self.sent(ExportSerializer)
        if options["profiles"]:
            self.require(Right.MANAGE, "An export of questionnaire answers")
        name = exports.format_of(self.project, options.pop("format")).name
        ExportOptions(**options).check(game_of(self.project.pk, self.project.stamp))
        return self.start("export", options | {"format": name})

    @_starts(ReportSerializer)
    def reports(self, request: Request, slug: str) -> Response:
        """Work out a report. The finished job holds it in `report`."""
        action = self.sent(ReportSerializer)["report"]
        queued = self.project.jobs.filter(action=action, state=Job.State.WAITING).first()
        return self.accepted(queued) if queued else self.start(action, {})

    @_starts(AcceptanceSerializer)
    def accept(self, request: Request, slug: str) -> Response:
        """Accept the unreviewed tags that the usefulness model can be trusted on."""
        self.require_tags()
        return self.start("accept", self.sent(AcceptanceSerializer))


@extend_schema(tags=["jobs"])
class Jobs(mixins.ListModelMixin, mixins.RetrieveModelMixin, JobView):
    """The jobs that the caller's role may see, newest first."""

    filterset_class = JobFilters
    pagination_class = NewestFirst
    needs = {"download": Right.EXPORT, "destroy": Right.READ}

    def get_serializer_class(self) -> type[JobSummarySerializer]:
        return JobSummarySerializer if self.action == "list" else JobSerializer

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
        output = self.get_object().output
        if not (output and output.storage.exists(output.name)):
            raise exceptions.NotFound("This job has no file.")
        return FileResponse(output.open(), as_attachment=True, filename=Path(output.name).name)

    @_starts(None)
    def confirm(self, request: Request, **_: Any) -> Response:
        """Import the files of a finished preview."""
        job = self.get_object()
        if (job.action, job.state) != ("preview", Job.State.DONE):
            raise Conflict("Only a finished preview can be confirmed.")
        handling.resubmit(job, "import", job.options)
        return self.accepted(self.get_object())
