"""Jobs, and the requests for them, as JSON."""

from typing import Any

from django.urls import reverse
from rest_framework import serializers as s

from annotation.models import Document
from crowdgame.api.base import Body
from crowdgame.exports.corpus import ANSWERS
from crowdgame.jobs import handling
from crowdgame.models import Job
from validation.policy import Scoring


class JobSummarySerializer(s.ModelSerializer[Job]):
    url = s.SerializerMethodField(help_text="Poll it until `state` is done or failed.")
    download = s.SerializerMethodField()
    stuck = s.SerializerMethodField(help_text="It is waiting, and no worker is running.")

    class Meta:
        model = Job
        fields: tuple[str, ...] = (
            *("id", "url", "action", "options", "state", "stuck"),
            *("progress", "message", "download", "created"),
        )

    def _address(self, name: str, job: Job) -> str:
        view = self.context["view"]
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
