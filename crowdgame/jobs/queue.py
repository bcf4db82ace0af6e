"""The life of a job: waiting, running, and then done or failed."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.storage import default_storage

from annotation.models import Project
from annotation.models.projects import random_token
from crowdgame import deletion
from crowdgame.formats.records import BadFile
from crowdgame.models import Job
from crowdgame.problems import Problem
from crowdgame.work.locks import alone

logger = logging.getLogger(__name__)

_LOCK = "job"


def start(
    project: Project,
    user: User | None,
    action: str,
    options: Mapping[str, Any],
    uploads: Sequence["File[bytes]"] = (),
) -> Job:
    """Queue one of `crowdgame.jobs.actions.ACTIONS`. The next sweep starts it."""
    inputs = [[default_storage.save(f"inputs/{random_token()}", each), each.name] for each in uploads]
    return Job.objects.create(project=project, user=user, action=action, options=options, inputs=inputs)


def waiting() -> list[int]:
    return list(Job.objects.filter(state=Job.State.WAITING).order_by("pk").values_list("pk", flat=True))


def run(pk: int) -> None:
    from crowdgame.jobs.actions import ACTIONS

    project = Job.objects.filter(pk=pk).values_list("project", flat=True).first() or 0
    # One job at a time per project, in order, so that an export sees the import that was asked for before it.
    with alone(_LOCK, project) as mine:
        queue = Job.objects.filter(project=project, state=Job.State.WAITING)
        if not mine or queue.filter(pk__lt=pk) or not queue.filter(pk=pk).update(state=Job.State.RUNNING):
            return
        job = Job.objects.get(pk=pk)
        try:
            ACTIONS[job.action](job, _reporter(pk))
        except (BadFile, Problem) as error:
            _fail(job, str(error))
        except Exception:
            logger.exception("Job %d failed.", pk)
            _fail(job, "Something went wrong. The server's log has the details.")
        else:
            _finish(job, Job.State.DONE)


def _reporter(pk: int) -> Callable[[str], None]:
    last = 0.0

    def report(text: str) -> None:
        nonlocal last
        if time.monotonic() - last > 0.5:
            last = time.monotonic()
            Job.objects.filter(pk=pk).update(progress=text[:200])

    return report


def _fail(job: Job, message: str) -> None:
    job.message = message
    # Nobody sees a deleted project any more, so nobody could ask again.
    _finish(job, Job.State.WAITING if job.action == deletion.ACTION else Job.State.FAILED)


def _finish(job: Job, state: str) -> None:
    if (job.action, state) != ("preview", Job.State.DONE):  # The import that follows takes the uploads.
        job.delete_files(output=False)
    Job.objects.filter(pk=job.pk).update(
        state=state, message=job.message, report=job.report, output=job.output.name or "", progress=""
    )


def fail_abandoned() -> None:
    """A running job whose lock nobody holds was left by a worker that died."""
    running = Job.objects.filter(state=Job.State.RUNNING)
    for project in set(running.values_list("project", flat=True)):
        with alone(_LOCK, project) as mine:
            for job in running.filter(project=project) if mine else ():
                _fail(job, "The worker stopped before this finished. Start it again.")
