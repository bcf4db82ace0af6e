"""Finding pending work in the database, and doing it. Everything here is idempotent."""

import math
import time
from collections.abc import Callable

from django.db.models import Exists, F, OuterRef, Q

from annotation.models import Item
from crowdgame.models import Heartbeat
from crowdgame.projects import existing
from crowdgame.work.locks import alone
from reputation.forecasts import forecast, forecast_wanted
from reputation.models import Standing
from reputation.refit import refit, refit_wanted
from reputation.refresh import BATCH, recheck, refresh_items
from reputation.standings import refresh_standings
from reputation.tag_groups import look_up_terms, terms_waiting
from reputation.training import rerate_regraded
from validation.game import game_of

QUICK, SLOW = "quick", "slow"  # Long fits and jobs have a lane of their own, so results never wait for them.
HEARTBEAT_SECONDS = 5
SILENT_SECONDS = 60
SMALL_STEPS = 5


def stale_projects() -> list[int]:
    items = Item.objects.filter(
        project=OuterRef("pk"), stale_since__isnull=False, batch__lte=OuterRef("published")
    )
    standings = Standing.objects.filter(project=OuterRef("pk"), stale=True)
    pending = existing().filter(Q(recheck_after__isnull=False) | Exists(items) | Exists(standings))
    return list(pending.values_list("pk", flat=True))


def learning_projects() -> list[int]:
    """The projects whose models are due another fit."""
    games = (game_of(pk, stamp) for pk, stamp in existing().values_list("pk", "stamp"))
    return [game.id for game in games if refit_wanted(game) or forecast_wanted(game) or terms_waiting(game)]


def catch_up(
    project: int,
    seconds: float = math.inf,
    progress: Callable[[str], object] = str,
    items_first: bool = False,
    enough: int = SMALL_STEPS,
) -> bool:
    """Work until the project is up to date or the time is used. Says whether it is up to date.

    With `items_first`, players are judged only once every item is counted, not on a part of an import.
    While people play there is always a little more, so `enough` small steps in a row count as done.
    """
    deadline = time.monotonic() + seconds
    total = small_steps = 0
    while small_steps < enough:
        rechecking, items = recheck(project), refresh_items(project)
        players = 0
        if not (items_first and (rechecking or items == BATCH)):
            players = rerate_regraded(project) + refresh_standings(project)
        if not (rechecking or items or players):
            break
        small_steps = 0 if rechecking or max(items, players) >= BATCH else small_steps + 1
        total += items
        progress(f"Recomputed {total:,} items")
        if time.monotonic() > deadline:
            return False
    return True


def learn(project: int, force: bool = False) -> bool:
    """Refit the project's models, if they are due. Says whether any was."""
    look_up_terms(game_of(project))
    return any([refit(project, force), forecast(project, force)])


def bring_up_to_date(project: int, progress: Callable[[str], object] = str) -> None:
    with alone(QUICK, project, wait=True):  # Or a worker would compute the very same batches.
        catch_up(project, progress=progress, items_first=True)
    progress("Fitting models")
    if learn(project, force=True):
        with alone(QUICK, project, wait=True):
            catch_up(project, progress=progress)


def beat(lane: str) -> None:
    now = time.time()
    if not Heartbeat.objects.filter(lane=lane, at__gt=now - HEARTBEAT_SECONDS).exists():
        Heartbeat.objects.update_or_create(lane=lane, defaults={"at": now})


def worker_alive(lane: str = QUICK) -> bool:
    return Heartbeat.objects.filter(lane=lane, at__gt=time.time() - SILENT_SECONDS).exists()


def lag(project: int | None = None) -> float:
    """How many seconds the oldest stale item has waited."""
    projects = [project] if project else stale_projects()
    stale = Item.objects.filter(stale_since__isnull=False, batch__lte=F("project__published")).order_by(
        "stale_since"
    )
    oldest = (stale.filter(project=pk).values_list("stale_since", flat=True).first() for pk in projects)
    return max((time.time() - since for since in oldest if since), default=0.0)
