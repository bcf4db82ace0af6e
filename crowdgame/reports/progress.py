"""How far a project is. Nothing here reads a decision."""

from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Count

from annotation.models import Item, Project
from crowdgame.published import gold_documents, visible_items
from validation.models import Result


@dataclass(frozen=True)
class Progress:
    items: int  # For the crowd: no hidden, training or control items.
    states: dict[str, int]
    waiting: int  # Started, and in need of more players.
    disputed: int
    decisions: int  # Counted ones.
    spent_on_waiting: int
    unplayed: int  # Finished by gold alone.

    @property
    def finished(self) -> int:
        return sum(self.states.values()) - self.waiting

    @property
    def untouched(self) -> int:
        return max(self.items - sum(self.states.values()), 0)

    @property
    def percent(self) -> int:
        return 100 * self.finished // self.items if self.items else 0

    @property
    def cost(self) -> float | None:
        """Counted decisions per finished item."""
        played = self.finished - self.unplayed
        return (self.decisions - self.spent_on_waiting) / played if played else None


def corpus_size(project: Project) -> int:
    """How many items there are for the crowd."""
    return _corpus_size(project, project.stamp)


@lru_cache(maxsize=64)
def _corpus_size(project: Project, stamp: str) -> int:
    """Whatever changes a project's items changes its stamp too."""
    gold = Item.objects.filter(
        hidden=False, batch__lte=project.published, document__in=gold_documents(project)
    )
    return visible_items(project).filter(hidden=False).count() - gold.count()


def progress(project: Project) -> Progress:
    states: dict[str, int] = {}
    waiting = disputed = decisions = spent = unplayed = 0
    groups = Result.objects.filter(project=project).values_list("state", "wanted", "disputed", "decisions")
    for state, wanted, differs, taken, count in groups.annotate(n=Count("*")):
        states[state] = states.get(state, 0) + count
        decisions += count * taken
        disputed += count * differs
        if wanted:
            waiting, spent = waiting + count, spent + count * taken
        elif not taken:
            unplayed += count
    return Progress(corpus_size(project), states, waiting, disputed, decisions, spent, unplayed)
