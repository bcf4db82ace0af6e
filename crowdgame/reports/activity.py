"""Who plays and how fast, and when the project should finish at that pace."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count, F, Q, Sum

from annotation import sql
from annotation.models import Annotation, Batch, Project
from crowdgame.published import real_players
from crowdgame.reports.progress import Progress
from validation.game import Game
from validation.models import Validation

HOUR, DAY = 3600, 86_400
BARS = 30
RECENT_BARS = 7  # The pace is that of the latest bars.
_DECISIONS = (Annotation, Validation)
_TABLES = tuple(model._meta.db_table for model in _DECISIONS)


class Bar(NamedTuple):
    start: datetime
    answers: int


class Activity(NamedTuple):
    bars: list[Bar]
    seconds: int  # Per bar.
    pace: float  # Answers per second, lately.


def activity(project: Project, now: float) -> Activity | None:
    """Answers, training included, by hour in a young project and else by day. None if there are none to show."""
    if Batch.objects.filter(project=project).exists():  # The index cannot tell its rows from published ones.
        return None
    edges = [
        f"(SELECT {end}(at) FROM {table} WHERE project_id = %s)"
        for table in _TABLES
        for end in ("MIN", "MAX")
    ]
    times = [at for at in sql.rows(f"SELECT {', '.join(edges)}", [project.pk] * 4)[0] if at is not None]
    if not times:
        return None
    first = min(times)
    end = now if now - max(times) < BARS * DAY else max(times)
    seconds = HOUR if end - first < (BARS - 1) * HOUR else DAY
    starts = [(end // seconds - back) * seconds for back in reversed(range(BARS))]
    # The bar before the present one may still gain an answer that was being committed.
    past = _past_counts(project, project.stamp, tuple(starts[:-2]), seconds)
    counts = [*past, *_counts(project, starts[-2:], seconds)]
    for at in _on_trial(project):
        if 0 <= (bar := int((at - starts[0]) // seconds)) < BARS:
            counts[bar] -= 1
    if not any(counts):
        return None
    lately = max(now - max(starts[-RECENT_BARS], first), HOUR / 12)
    pace = sum(counts[-RECENT_BARS:]) / lately if end == now else 0.0
    bars = [Bar(datetime.fromtimestamp(start, UTC), n) for start, n in zip(starts, counts, strict=True)]
    return Activity(bars, seconds, pace)


@lru_cache(maxsize=64)
def _past_counts(project: Project, stamp: str, starts: tuple[float, ...], seconds: int) -> list[int]:
    """Only an import adds to the past, and it changes the stamp."""
    return _counts(project, starts, seconds)


def _counts(project: Project, starts: Sequence[float], seconds: int) -> list[int]:
    """Ranges of the index by time, which cannot leave out the answers of requesters on trial."""
    one = " + ".join(
        f"(SELECT COUNT(*) FROM {table} WHERE project_id = %s AND at >= %s AND at < %s)" for table in _TABLES
    )
    bounds = [value for start in starts for value in (project.pk, start, start + seconds) * len(_TABLES)]
    return list(sql.rows(f"SELECT {', '.join([one] * len(starts))}", bounds)[0])


def _on_trial(project: Project) -> list[float]:
    trial = list(project.players.filter(trial=True).values_list("pk", flat=True))
    answers = (model.objects.filter(player__in=trial) for model in _DECISIONS)
    return [at for each in answers for at in each.values_list("at", flat=True) if at is not None]


def crowd_size(project: Project, now: float) -> dict[str, int]:
    sizes: dict[str, int] = real_players(project).aggregate(
        all=Count("pk"),
        now=Count("pk", filter=Q(last_seen__gt=now - 300)),
        today=Count("pk", filter=Q(last_seen__gt=now - DAY)),
        out=Count("pk", filter=Q(excluded=True)),
        bots=Count("pk", filter=Q(simulated=True)),
        gold=Sum("gold_answers", default=0),
        work=Sum(F("standing__decisions"), default=0),
    )
    return sizes


def expected_finish(
    game: Game, done: Progress, pace: float, crowd: dict[str, int], now: float
) -> datetime | None:
    """When the work left runs out at the recent pace, if new items cost what finished ones did."""
    # Training, control items and filtered decisions take players' time too.
    useful = pace * min(done.decisions / max(crowd["work"] + crowd["gold"], 1), 1)
    left = done.items - done.finished
    if not (useful and left > 0 and game.project.state == Project.State.OPEN):
        return None
    per_task = max(done.decisions / max(crowd["work"], 1), 1)  # One task may yield several tags.
    decisions = max((done.cost or game.policy.quota * per_task) * left - done.spent_on_waiting, left)
    return datetime.fromtimestamp(now + min(decisions / useful, 100 * 365 * DAY), UTC)
