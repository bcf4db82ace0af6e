"""The review queue for tags, and accepting them in bulk."""

from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404

from annotation.sources import picture_address
from crowdgame import adjudication, jobs
from crowdgame.admin.paging import number
from crowdgame.admin.visit import ProjectVisit
from crowdgame.published import visible_interpretations
from reputation import curation
from reputation.models import Forecast

BATCH = 25
COUNTED = 50_000  # With more predictions than this, the count from the last training is near enough.


class VerdictForm(forms.Form):
    verdict = forms.ChoiceField(choices=[(name, name) for name in ("useful", "not_useful", "respell")])


class PrecisionForm(forms.Form):
    precision = forms.FloatField(
        label="Precision, in percent",
        min_value=50,
        max_value=99.9,
        help_text="The share of the accepted tags that must be useful.",
    )


def queue(visit: ProjectVisit) -> HttpResponse:
    """`after` is how many tags the reviewer has left for later."""
    found = curation.next_to_review(visit.project, number(visit, "after"), BATCH)
    tags = [(tag, tag.item.document, picture_address(tag.item.document.image)) for tag in found]
    forecast = Forecast.objects.filter(project=visit.project).first()
    return visit.render("tags/queue", "Review queue", tags=tags, forecast=forecast)


def verdict(visit: ProjectVisit, pk: int) -> HttpResponse:
    tag = get_object_or_404(visible_interpretations(visit.project), pk=pk)
    said = visit.checked(VerdictForm)["verdict"]
    made = adjudication.judge_tag(tag, visit.user, said == "useful", respell=said == "respell")
    return JsonResponse({"reviews": made}) if visit.wants_json else visit.back()


def accept(visit: ProjectVisit) -> HttpResponse:
    sending = visit.request.method == "POST"
    form = PrecisionForm(visit.request.POST if sending else {"precision": visit.asked("precision") or 95})
    count, rough = None, visit.project.predictions.all()[COUNTED:].exists()
    if form.is_valid():
        precision = form.cleaned_data["precision"] / 100
        if sending:
            job = jobs.start(visit.project, visit.user, "accept", {"precision": precision})
            return visit.redirect("job", job.pk)
        if rough and (cutoff := curation.cutoff_at(visit.project, precision)):
            count = int(cutoff["unreviewed"])
        else:
            count = curation.bulk_accept(visit.project, visit.user, precision, dry_run=True)
    forecast = Forecast.objects.filter(project=visit.project).first()
    return visit.render(
        "tags/accept", "Accept in bulk", form=form, count=count, rough=rough, forecast=forecast
    )
