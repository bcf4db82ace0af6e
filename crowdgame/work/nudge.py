"""Telling Celery that a project has pending work. The periodic sweep finds whatever this drops."""

import logging
import time

from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

SPACING = 0.5  # Seconds between nudges for one project, so that workers get batches.
BACK_OFF = 15  # Seconds without nudges after the broker failed.
_not_before: dict[int | None, float] = {}


def nudge(project: int) -> None:
    if settings.REDIS_URL:
        transaction.on_commit(lambda: _publish(project))


def _publish(project: int) -> None:
    now = time.monotonic()
    if now < max(_not_before.get(project, 0), _not_before.get(None, 0)):
        return
    _not_before[project] = now + SPACING
    from crowdgame.work.tasks import refresh, send

    try:
        send(refresh, project)
    except Exception as error:  # The answer is committed; nothing about the broker may fail it now.
        logger.warning("The broker cannot be reached: %s", error)
        _not_before[None] = time.monotonic() + BACK_OFF
