"""The worker for a site with no Redis: `serve` runs one of these for each lane."""

import logging
import os
import signal
import sys
import time

import django

from crowdgame.work.startup import collect_less_often, die_with_parent

logger = logging.getLogger(__name__)

PAUSE = 0.5  # Lets answers gather into batches.


def work(lane: str) -> None:
    signal.signal(
        signal.SIGINT, signal.SIG_DFL
    )  # Ctrl-C needs no traceback: pending work is in the database.
    die_with_parent()
    collect_less_often()
    django.setup()
    from django.db import close_old_connections

    from crowdgame.work import pending, tasks

    if lane == pending.SLOW:
        os.nice(10)
    while True:
        backlog = False
        try:
            if lane == pending.QUICK:
                started = time.monotonic()
                backlog = tasks.sweep_quick() and time.monotonic() - started > tasks.TURN_SECONDS
            else:
                tasks.sweep_slow()
        except Exception:
            logger.exception("The %s worker failed, and will try again.", lane)
            close_old_connections()
        if not backlog:
            time.sleep(PAUSE if lane == pending.QUICK else 2 * PAUSE)


if __name__ == "__main__":
    work(sys.argv[1])
