"""The started items that no present player can advance, and how many more players they need."""

from collections import Counter, defaultdict
from typing import NamedTuple

from annotation.models import Annotation, Opening, Skip
from crowdgame.published import real_players
from crowdgame.reports.activity import DAY
from validation.cases import load_decisions
from validation.game import Game
from validation.models import Result, Validation

PRESENT_DAYS = 7
LOOKED_AT = 300


class Stalls(NamedTuple):
    items: list[int]
    players_needed: int
    present: int
    more: bool  # Only the oldest waiting items were looked at.


def stalls(game: Game, now: float) -> Stalls:
    lately = real_players(game.project).filter(excluded=False, last_seen__gt=now - PRESENT_DAYS * DAY)
    waiting = Result.objects.filter(project=game.id, wanted__gt=0).order_by("item")
    wanted = dict(waiting.values_list("item", "wanted")[:LOOKED_AT])
    present, acts = lately.count(), Counter[int]()
    for model in (Annotation, Validation, Skip):
        acts.update(model.objects.filter(item__in=wanted).values_list("item", flat=True))
    # With fewer acts on an item than there are players present, one of them has not met it.
    doubtful = [item for item in wanted if acts[item] >= present]
    stuck = _stuck(game, doubtful, set(lately.values_list("pk", flat=True))) if doubtful else []
    return Stalls(stuck, max((wanted[item] for item in stuck), default=0), present, len(wanted) == LOOKED_AT)


def _stuck(game: Game, items: list[int], present: set[int]) -> list[int]:
    met: dict[int, set[int]] = defaultdict(set)
    spoke: dict[tuple[int, str], set[int]] = defaultdict(set)
    for item, player in Skip.objects.filter(item__in=items).values_list("item", "player"):
        met[item].add(player)
    for item, decisions in load_decisions(game, items).items():
        for each in decisions:
            met[item].add(each.player)
            spoke[item, each.answer].add(each.player)

    offered, moving = set(), set()
    for item, answer in Opening.objects.filter(item__in=items).values_list("item", "interpretation__answer"):
        offered.add(item)
        barred = met[item] if answer is None or game.adaptive else spoke[item, answer]
        if not present <= barred:
            moving.add(item)
    return sorted(offered - moving)
