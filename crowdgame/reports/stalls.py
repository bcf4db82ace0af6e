"""The started items that no present player can advance, and how many more players they need."""

from collections import defaultdict
from typing import NamedTuple

from annotation.models import Opening, Skip
from crowdgame.published import real_players
from crowdgame.reports.activity import DAY
from validation.cases import load_decisions
from validation.game import Game
from validation.models import Result

PRESENT_DAYS = 7
LOOKED_AT = 300


class Stalls(NamedTuple):
    items: list[int]
    players_needed: int
    present: int
    more: bool  # Only the oldest waiting items were looked at.


def stalls(game: Game, now: float) -> Stalls:
    lately = real_players(game.project).filter(excluded=False, last_seen__gt=now - PRESENT_DAYS * DAY)
    present = set(lately.values_list("pk", flat=True))
    waiting = Result.objects.filter(project=game.id, wanted__gt=0).order_by("item")
    wanted = dict(waiting.values_list("item", "wanted")[:LOOKED_AT])
    if not wanted:
        return Stalls([], 0, len(present), False)

    met: dict[int, set[int]] = defaultdict(set)
    spoke: dict[tuple[int, str], set[int]] = defaultdict(set)
    for item, player in Skip.objects.filter(item__in=wanted).values_list("item", "player"):
        met[item].add(player)
    for item, decisions in load_decisions(game, list(wanted)).items():
        for each in decisions:
            met[item].add(each.player)
            spoke[item, each.answer].add(each.player)

    offered, moving = set(), set()
    for item, answer in Opening.objects.filter(item__in=wanted).values_list("item", "interpretation__answer"):
        offered.add(item)
        barred = met[item] if answer is None or game.adaptive else spoke[item, answer]
        if not present <= barred:
            moving.add(item)
    stuck = sorted(offered - moving)
    needed = max((wanted[item] for item in stuck), default=0)
    return Stalls(stuck, needed, len(present), len(wanted) == LOOKED_AT)
