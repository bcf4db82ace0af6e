"""A background job: its progress, its outcome and its file."""

from pathlib import Path
from typing import Any

from django.http import FileResponse, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.safestring import mark_safe

from crowdgame.access import Right
from crowdgame.admin import imports
from crowdgame.admin.visit import ProjectVisit
from crowdgame.jobs import handling
from crowdgame.models import Job
from crowdgame.problems import Problem
from crowdgame.reports.charts import what_if_chart

# By action: the page's title, and the page that asks for such jobs.
_PAGES = {
    "preview": ("Preview", "imports"),
    "import": ("Import", "imports"),
    "copy": ("Copying documents", "imports"),
    "export": ("Export", "exports"),
    "evaluate": ("Evaluation", "reports"),
    "what-if": ("What if", "reports"),
    "usefulness": ("Usefulness", "reports"),
    "terms": ("Term list", "terms"),
    "accept": ("Accepting in bulk", "tags"),
}


def _page(job: Job) -> tuple[str, str]:
    return _PAGES.get(job.action, (job.action.capitalize(), "dashboard"))


def _job(visit: ProjectVisit, pk: int) -> Job:
    return get_object_or_404(handling.visible(visit.project, visit.rights), pk=pk)


def _phase(job: Job, worker: bool) -> str:
    return "stuck" if job.state == Job.State.WAITING and not worker else job.state


def detail(visit: ProjectVisit, pk: int) -> HttpResponse:
    worker = handling.worker_coming()  # First, since it fails the jobs that a dead worker left.
    job = _job(visit, pk)
    title, origin = _page(job)
    more: dict[str, Any] = {}
    if job.action in imports.ACTIONS:
        more["steps"] = imports.guidance(visit.project)
    if job.action == "preview" and job.report:
        more["form"] = imports.columns_form(visit, job)
    if job.action in handling.REPORTS and job.report:
        # Both charts are drawn by `crowdgame.reports.charts`, which escapes every word in them.
        points = [each for each in job.report.get("points", ()) if each["summary"]["quality"] is not None]
        more["chart"] = mark_safe(what_if_chart(points) if points else job.report.get("chart", ""))
    name = Path(job.output.name or "").name
    return visit.render(
        "jobs/detail", title, job=job, phase=_phase(job, worker), origin=visit.url(origin), file=name, **more
    )


def status(visit: ProjectVisit, pk: int) -> HttpResponse:
    worker = handling.worker_coming()
    job = _job(visit, pk)
    return JsonResponse({"phase": _phase(job, worker), "progress": job.progress})


def download(visit: ProjectVisit, pk: int) -> FileResponse:
    return handling.download(_job(visit, pk))


def discard(visit: ProjectVisit, pk: int) -> HttpResponse:
    job = _job(visit, pk)
    if job.user_id != visit.user.pk and Right.MANAGE not in visit.rights:
        raise Problem("Only an owner deletes somebody else’s job.")
    handling.discard(job)
    return visit.redirect(_page(job)[1])
