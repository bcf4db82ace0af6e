"""Recomputing everything that follows from a project's decisions, reviews, exclusions and settings."""

from collections.abc import Callable

from django.db import transaction

from annotation.models import Project
from annotation.staleness import mark_stale
from crowdgame.work import pending
from crowdgame.work.locks import alone
from reputation.models import Ledger, Standing


def rebuild(project: Project, progress: Callable[[str], object] = str) -> None:
    """The ledgers are summed again from nothing. Players stay excluded or not until the sums are whole."""
    with alone(pending.QUICK, project.pk, wait=True):
        with transaction.atomic():
            # Whoever is working on a stale item has read its old ledger, and must start again.
            mark_stale(project.items.filter(stale_since__isnull=False))
            Ledger.objects.filter(item__project=project).delete()
            Standing.objects.filter(project=project).update(counts={})
            project.touch(recheck=True)
        pending.catch_up(project.pk, progress=progress, items_first=True)
