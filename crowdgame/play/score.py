"""A player's points, level, streak and standing, as they are shown to that player."""

import time
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import F
from django.db.models.functions import Floor

from annotation.models import Player
from reputation import points
from reputation.models import Standing
from reputation.opinions import Opinion
from reputation.standings import topic_opinions
from reputation.training import in_training
from validation.game import Game

DAY = 86_400
WORKER_SECONDS = 60  # For so long after an answer, the ledger may not hold its points yet.
REGARD_SECONDS = 600
MAX_TOPICS = 8


class Score(NamedTuple):
    points: int
    unseen: int  # Earned since the player last looked, because others agreed with them.
    level: int
    level_start: int
    next_level: int

    @property
    def into_level(self) -> int:
        return self.points - self.level_start

    @property
    def level_length(self) -> int:
        return self.next_level - self.level_start

    @property
    def to_next_level(self) -> int:
        return self.next_level - self.points


class Regard(NamedTuple):
    rating: float | None
    opinion: Opinion
    topics: dict[str, Opinion]
    decisions: int


def standing_of(player: Player) -> Standing:
    return getattr(player, "standing", None) or Standing()


def score_of(player: Player) -> Score:
    total = standing_of(player).points
    if time.time() - (player.last_seen or 0) < WORKER_SECONDS:
        total = max(total, player.points_seen)
    level = points.level(total)
    unseen = max(total - player.points_seen, 0)
    return Score(total, unseen, level, points.level_start(level), points.level_start(level + 1))


def collect(player: Player) -> dict[str, Any]:
    """The score, after which its unseen points count as seen."""
    score = score_of(player)
    if score.points != player.points_seen:
        # If an answer or another tab got in between, the next look finds what is left.
        unchanged = Player.objects.filter(pk=player.pk, points_seen=player.points_seen)
        if not unchanged.update(points_seen=score.points):
            score = score._replace(unseen=0)
    return score._asdict() | {"tasks_done": player.tasks_done}


def streak_of(player: Player) -> tuple[int, bool]:
    """Days in a row, and whether today is one of them yet."""
    answered = player.tasks.exclude(sent="").annotate(day=Floor(F("served") / DAY))
    days = [int(day) for day in answered.values_list("day", flat=True).distinct()]
    today = int(time.time() // DAY)
    return points.streak(days, today), today in days


def regard_of(game: Game, player: Player) -> Regard:
    """After training these move only now and then, or each move would tell a control item from real work."""

    def current() -> Regard:
        standing = standing_of(player)
        topics = sorted(topic_opinions(standing.counts).items(), key=lambda pair: pair[1].uncertainty)
        return Regard(player.rating, standing.opinion, dict(topics[:MAX_TOPICS]), standing.decisions)

    if in_training(game, player.gold_answers, player.rating):
        return current()
    return cache.get_or_set(f"regard:{player.pseudonym}", current, REGARD_SECONDS) or current()
