"""Uploading files, looking at what they hold, and importing them."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from annotation.models import Document, Project
from crowdgame import jobs
from crowdgame.admin.forms.transfer import ColumnsForm, UploadForm
from crowdgame.admin.steps import Step, steps
from crowdgame.admin.visit import ProjectVisit
from crowdgame.formats import registry
from crowdgame.formats.limits import megabytes
from crowdgame.jobs import handling
from crowdgame.models import Job
from crowdgame.problems import Problem

ACTIONS = ("preview", "import", "copy")


def guidance(project: Project) -> list[Step]:
    """While a project is a draft, uploading is a step of the guided start."""
    return steps(project, "imports") if project.state == Project.State.DRAFT else []


def upload(visit: ProjectVisit) -> HttpResponse:
    role = visit.asked("role") or Document.Role.CORPUS
    form = visit.form(UploadForm, kind=visit.kind, initial={"role": role})
    if form.is_valid():
        job = jobs.start(visit.project, visit.user, "preview", form.options(), form.uploads())
        return visit.redirect("job", job.pk)
    return visit.render(
        "jobs/upload",
        "Import",
        form=form,
        steps=guidance(visit.project),
        suffixes=registry.suffixes(visit.kind.name),
        max_size=megabytes(settings.MAX_UPLOAD_BYTES),
        max_files=settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        jobs=handling.visible(visit.project, visit.rights).filter(action__in=ACTIONS).defer("report")[:20],
        worker=handling.worker_coming(),
    )


def columns_form(visit: ProjectVisit, job: Job) -> ColumnsForm:
    chosen: dict[str, Any] = {f"column_{role}": name for role, name in job.options.get("columns", {}).items()}
    header = (job.report or {}).get("header", [])
    return visit.form(ColumnsForm, kind=visit.kind, header=header, initial=job.options | chosen)


def confirm(visit: ProjectVisit, pk: int) -> HttpResponse:
    """Import what was previewed. With other choices, preview again: nobody imports what they have not seen."""
    job = get_object_or_404(visit.project.jobs, pk=pk)
    if (job.action, job.state) == ("preview", Job.State.DONE):
        form = columns_form(visit, job)
        if not form.is_valid():
            raise Problem("Choose among the columns of the file.")
        seen = form.options() == {"columns": {}} | job.options
        handling.resubmit(
            job, "import" if seen and "import" in visit.request.POST else "preview", form.options()
        )
    return visit.redirect("job", pk)
