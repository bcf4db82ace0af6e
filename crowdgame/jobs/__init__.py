"""Imports, exports and reports that run in the background, with progress."""

from crowdgame.jobs.queue import fail_abandoned, run, start, waiting

__all__ = ["fail_abandoned", "run", "start", "waiting"]
