"""The Celery application: `celery -A crowdgame.work.celery worker`, and `... beat`."""

import os

from celery import Celery
from celery.signals import task_prerun
from django.conf import settings
from django.db import close_old_connections
from kombu import Queue

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crowdgame.settings")

SWEEP_SECONDS = {"quick": 2, "slow": 2}

app = Celery("crowdgame", include=["crowdgame.work.tasks"])
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={"socket_keepalive": True, "health_check_interval": 10},
    task_queues=[Queue(lane, routing_key=lane) for lane in SWEEP_SECONDS],
    CELERY_DB_REUSE_MAX=1000,  # Or Celery opens a database connection for every task.
    task_default_queue="quick",
    task_acks_late=True,
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    beat_schedule_filename=str(settings.MEDIA_ROOT.parent / "beat-schedule"),
    # Both sweeps only look for work, so they run in the quick lane. One that waited too long is dropped.
    beat_schedule={
        lane: {"task": f"crowdgame.sweep_{lane}", "schedule": seconds, "options": {"expires": 5 * seconds}}
        for lane, seconds in SWEEP_SECONDS.items()
    },
)


@task_prerun.connect
def drop_broken_connections(**_: object) -> None:
    close_old_connections()
