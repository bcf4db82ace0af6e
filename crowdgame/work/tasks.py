"""The Celery tasks. Without a broker the same ones run, each at once, in `crowdgame.work.embedded`."""

from functools import cache
from typing import Any

from django.conf import settings
from kombu import Connection

from annotation.models import Project
from crowdgame import jobs
from crowdgame.imports.batches import sweep_abandoned
from crowdgame.work import broker, pending
from crowdgame.work.celery import app
from crowdgame.work.locks import alone

TURN_SECONDS = 1  # A busy project then goes to the back of the queue, so it cannot starve the others.
PUBLISH_SECONDS = 0.25
EXPIRES = 30  # The next sweep sends it again if it is still needed.


@cache
def _publisher() -> Connection:
    return broker.connect(PUBLISH_SECONDS)


def send(task: Any, *arguments: int) -> None:
    if not settings.REDIS_URL:
        task(*arguments)
        return
    try:
        task.apply_async(arguments, connection=_publisher(), retry=False, expires=EXPIRES)
    except Exception:
        _publisher().collect(socket_timeout=PUBLISH_SECONDS)
        _publisher.cache_clear()
        raise


@app.task(name="crowdgame.refresh")
def refresh(project: int) -> None:
    """Recompute a project's stale interpretations, results, profiles and reputations."""
    with alone(pending.QUICK, project) as mine:
        # Chasing each new answer would cost far more than taking them as a batch at the next nudge.
        more = mine and not pending.catch_up(project, TURN_SECONDS, enough=1)
    if more and settings.REDIS_URL:
        send(refresh, project)


@app.task(name="crowdgame.learn", queue=pending.SLOW)
def learn(project: int) -> None:
    with alone(pending.SLOW, project) as mine:
        if mine and Project.objects.filter(pk=project).exists():
            pending.learn(project)


@app.task(name="crowdgame.run_job", queue=pending.SLOW)
def run_job(job: int) -> None:
    jobs.run(job)


@app.task(name="crowdgame.tidy", queue=pending.SLOW)
def tidy() -> None:
    pending.beat(pending.SLOW)
    jobs.fail_abandoned()
    sweep_abandoned()


@app.task(name="crowdgame.sweep_quick")
def sweep_quick() -> int:
    pending.beat(pending.QUICK)
    projects = pending.stale_projects()
    for project in projects:
        send(refresh, project)
    return len(projects)


@app.task(name="crowdgame.sweep_slow")
def sweep_slow() -> None:
    send(tidy)
    for job in jobs.waiting():
        send(run_job, job)
    for project in pending.learning_projects():
        send(learn, project)
