"""Asking for exports and reports."""

from django import forms
from django.http import HttpResponse

from crowdgame import jobs
from crowdgame.access import Right
from crowdgame.admin.forms.transfer import ExportForm
from crowdgame.admin.visit import ProjectVisit
from crowdgame.jobs import handling


class ReportForm(forms.Form):
    action = forms.ChoiceField(choices=[(name, name) for name in handling.REPORTS])


def export(visit: ProjectVisit) -> HttpResponse:
    form = visit.form(ExportForm, project=visit.project, owner=Right.MANAGE in visit.rights)
    if form.is_valid():
        return visit.redirect("job", jobs.start(visit.project, visit.user, "export", form.cleaned_data).pk)
    return _with_jobs(visit, "jobs/export", "Export", ["export"], form=form)


def reports(visit: ProjectVisit) -> HttpResponse:
    if visit.request.method == "POST":
        action = visit.checked(ReportForm)["action"]
        return visit.redirect("job", handling.start_report(visit.project, visit.user, action).pk)
    return _with_jobs(visit, "jobs/reports", "Reports", list(handling.REPORTS))


def _with_jobs(
    visit: ProjectVisit, template: str, title: str, actions: list[str], **more: object
) -> HttpResponse:
    earlier = handling.visible(visit.project, visit.rights).filter(action__in=actions).defer("report")[:20]
    return visit.render(template, title, jobs=earlier, worker=handling.worker_coming(), **more)
