"""What people do with jobs: ask for them, see them, take a preview further, and download or delete them."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import FileResponse, Http404

from annotation.models import Project
from crowdgame.access import Right
from crowdgame.formats.limits import megabytes
from crowdgame.jobs.queue import fail_abandoned, start
from crowdgame.models import Job
from crowdgame.problems import Problem
from crowdgame.work import pending

REPORTS = ("evaluate", "what-if", "usefulness")


def oversize(environ: Mapping[str, Any]) -> str:
    """Why an upload is refused by its declared length, or nothing if it is not."""
    length = environ.get("CONTENT_LENGTH") or ""
    if length.isdecimal() and int(length) > settings.MAX_UPLOAD_BYTES:
        return f"An upload can hold {megabytes(settings.MAX_UPLOAD_BYTES)} at most. Send it in parts."
    return ""


def start_report(project: Project, user: User, action: str) -> Job:
    """One that still waits will do. One that is running may have missed the latest changes."""
    waiting = project.jobs.filter(action=action, state=Job.State.WAITING).first()
    return waiting or start(project, user, action, {})


def visible(project: Project, rights: Collection[Right]) -> QuerySet[Job]:
    """Owners see every job. An export that holds players' profiles is for them alone."""
    jobs = project.jobs.order_by("-pk")
    if Right.MANAGE in rights:
        return jobs
    allowed = Q(pk__in=[])
    if Right.EXPORT in rights:
        private = project.jobs.filter(options__profiles=True).values("pk")
        allowed |= Q(action__in=("export", *REPORTS)) & ~Q(pk__in=private)
    if Right.REVIEW in rights:
        allowed |= Q(action="accept")
    return jobs.filter(allowed)


def worker_coming() -> bool:
    """A worker that is busy with a long job gives no sign of life, but it holds that job's lock."""
    if pending.worker_alive(pending.SLOW):
        return True
    fail_abandoned()
    return Job.objects.filter(state=Job.State.RUNNING).exists()


def resubmit(preview: Job, action: str, options: Mapping[str, Any]) -> None:
    """Run a finished preview again with other options, or as the import. A second click does nothing."""
    finished = Job.objects.filter(pk=preview.pk, action="preview", state=Job.State.DONE)
    finished.update(action=action, options=options, state=Job.State.WAITING, report=None, message="")


def download(job: Job) -> FileResponse:
    name = job.output.name
    if not (name and job.output.storage.exists(name)):
        raise Http404("This job has no file.")
    return FileResponse(job.output.open(), as_attachment=True, filename=Path(name).name)


def discard(job: Job) -> None:
    """Cancel a waiting job, or delete a finished one with its files."""
    if not Job.objects.filter(pk=job.pk).exclude(state=Job.State.RUNNING).delete()[0]:
        raise Problem("This job is running. It can be deleted once it has finished.")
    job.delete_files()
