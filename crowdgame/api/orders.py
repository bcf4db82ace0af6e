"""Asking for imports, exports and reports. Each starts a job, which the caller polls."""

from collections.abc import Mapping, Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from crowdgame import jobs
from crowdgame.access import Right
from crowdgame.api import job_shapes as shapes
from crowdgame.api.jobs import JobView, starts_job
from crowdgame.exports import service as exports
from crowdgame.exports.corpus import ExportOptions
from crowdgame.jobs import handling
from crowdgame.problems import Problem
from validation.game import game_of


class TooLarge(exceptions.APIException):
    status_code = 413


class OrderView(JobView):
    def start(self, action: str, options: Mapping[str, Any], uploads: Sequence[Any] = ()) -> Response:
        return self.accepted(jobs.start(self.project, self.user, action, options, uploads))

    def require_tags(self) -> None:
        if not self.kind.free_text:
            raise Problem("This kind of project has no tags.")


@extend_schema(tags=["jobs"])
class Uploads(OrderView):
    parser_classes = [MultiPartParser]

    def initial(self, request: Request, *arguments: Any, **options: Any) -> None:
        # Before authentication, whose CSRF check reads the body.
        if reason := handling.oversize(request.META):
            raise TooLarge(reason)
        super().initial(request, *arguments, **options)

    @starts_job(shapes.ImportSerializer)
    def imports(self, request: Request, slug: str) -> Response:
        """Import files: all of them or, if any has an error, none."""
        sent = self.sent(shapes.ImportSerializer)
        columns = dict(each.split("=", 1) for each in sent["column"])
        options = {"role": sent["role"], "gold": sent["gold"], "columns": columns}
        return self.start("preview" if sent["preview"] else "import", options, sent["files"])

    @starts_job(shapes.TermsSerializer)
    def terms(self, request: Request, slug: str) -> Response:
        """Replace the vocabulary that tags are matched to."""
        self.require_tags()
        return self.start("terms", {}, [self.sent(shapes.TermsSerializer)["file"]])


@extend_schema(tags=["jobs"])
class Orders(OrderView):
    needs = {"exports": Right.EXPORT, "reports": Right.EXPORT, "accept": Right.REVIEW}
    pagination_class = None

    @extend_schema(responses=shapes.FormatSerializer(many=True))
    def formats(self, request: Request, slug: str) -> Response:
        """The formats in which this project can be exported."""
        return Response(shapes.FormatSerializer(exports.formats_of(self.project).values(), many=True).data)

    @starts_job(shapes.ExportSerializer)
    def exports(self, request: Request, slug: str) -> Response:
        """Export the project. The finished job has a `download`, and its `message` says what was left out."""
        options = self.sent(shapes.ExportSerializer)
        if options["profiles"]:
            self.require(Right.MANAGE, "An export of questionnaire answers")
        name = exports.format_of(self.project, options.pop("format")).name
        ExportOptions(**options).check(game_of(self.project.pk, self.project.stamp))
        return self.start("export", options | {"format": name})

    @starts_job(shapes.ReportSerializer)
    def reports(self, request: Request, slug: str) -> Response:
        """Work out a report. The finished job holds it in `report`."""
        action = self.sent(shapes.ReportSerializer)["report"]
        return self.accepted(handling.start_report(self.project, self.user, action))

    @starts_job(shapes.AcceptanceSerializer)
    def accept(self, request: Request, slug: str) -> Response:
        """Accept the unreviewed tags that the usefulness model can be trusted on."""
        self.require_tags()
        return self.start("accept", self.sent(shapes.AcceptanceSerializer))
