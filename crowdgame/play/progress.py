"""How far a project has come, counted seldom enough for a front page."""

from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, Sum

from annotation.models import Project
from crowdgame.reports.progress import corpus_size
from validation.evidence import State

SETTLED = (State.CLOSED, State.AMBIGUOUS, State.UNCERTAIN, State.REVIEWED)
FRESH_SECONDS = 10
ITEMS_PER_SECOND = 2000  # A large project costs more to count, and its percentage moves more slowly.


class Progress(NamedTuple):
    items: int
    settled: int
    players: int
    decisions: int

    @property
    def percent(self) -> int:
        return 100 * self.settled // self.items if self.items else 0


def progress_of(projects: list[Project]) -> list[Progress]:
    keys = [f"progress:{project.pk}:{project.published}" for project in projects]
    known = cache.get_many(keys)
    for key, project in zip(keys, projects, strict=True):
        if key not in known:
            known[key] = counted = _count(project)
            cache.set(key, counted, FRESH_SECONDS + counted.items // ITEMS_PER_SECOND)
    return [known[key] for key in keys]


def _count(project: Project) -> Progress:
    items = corpus_size(project)
    settled = project.results.filter(state__in=SETTLED).count()
    crowd = project.standings.filter(decisions__gt=0).aggregate(players=Count("pk"), work=Sum("decisions"))
    return Progress(items, min(settled, items), crowd["players"], crowd["work"] or 0)
