"""The weekly and all-time leaderboards, and the names on them."""

import time
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from annotation.models import Moderation, Player
from crowdgame.play import moderation
from crowdgame.play.refusals import NotFound, TooFast
from reputation.models import Standing
from reputation.points import level, week_of
from validation.game import Game

LENGTH = 20
DEEPEST_PLACE = 1000  # Nobody's place is counted beyond this.
REPORTS_PER_DAY = 5


class Row(NamedTuple):
    place: int | None  # None beyond the deepest place.
    player: int
    name: str  # Empty while it is withheld.
    points: int
    level: int
    simulated: bool
    own: bool
    reportable: bool


def _ranked(game: Game) -> QuerySet[Standing]:
    played_here = Q(player__key="") | Q(player__simulated=True)
    shown = Q(player__listed=True, player__excluded=False, player__trial=False)
    return Standing.objects.filter(played_here, shown, project=game.id).exclude(player__name="")


def board(game: Game, viewer: Player | None, weekly: bool) -> list[Row]:
    """The leaders, and below them the viewer if they are further down. Equal points share a place."""
    column = "week_points" if weekly else "points"
    ranked = _ranked(game).filter(**{f"{column}__gt": 0}).select_related("player")
    if weekly:
        ranked = ranked.filter(week=week_of(time.time()))
    leaders = list(ranked.order_by(f"-{column}")[:LENGTH])
    scores = [getattr(each, column) for each in leaders]
    rows = [_row(game, each, column, scores.index(getattr(each, column)) + 1, viewer) for each in leaders]
    if viewer and not any(row.own for row in rows) and (own := ranked.filter(player=viewer).first()):
        ahead = ranked.filter(**{f"{column}__gt": getattr(own, column)})[:DEEPEST_PLACE].count()
        rows.append(_row(game, own, column, ahead + 1 if ahead < DEEPEST_PLACE else None, viewer))
    return rows


def _row(game: Game, standing: Standing, column: str, place: int | None, viewer: Player | None) -> Row:
    player = standing.player
    own = player == viewer
    name = player.name if own or not game.withheld(player.name, player.name_moderation) else ""
    reportable = bool(viewer and name and not own and player.name_moderation == Moderation.UNSEEN)
    points = getattr(standing, column)
    return Row(place, player.pk, name, points, level(standing.points), player.simulated, own, reportable)


def rename(game: Game, player: Player, name: str, listed: bool) -> None:
    """A new name is held like the old one if that was reported, so that renaming dodges nothing."""
    if name != player.name:
        if player.name_moderation in (Moderation.REPORTED, Moderation.REMOVED):
            player.name_moderation = Moderation.REPORTED
        else:
            blocked = game.withheld(name, Moderation.UNSEEN)
            player.name_moderation = Moderation.BLOCKED if blocked else Moderation.UNSEEN
    player.name, player.listed = name, listed
    player.save(update_fields=["name", "listed", "name_moderation"])


def report(game: Game, reporter: Player, player: int) -> None:
    standing = _ranked(game).filter(player=player).select_related("player").first()
    if standing is None:
        raise NotFound(_("That name is not on the leaderboard."))
    key = f"reports:{reporter.pseudonym}"
    if (made := cache.get(key, 0)) >= REPORTS_PER_DAY:
        raise TooFast(_("You can report %(n)d names in a day.") % {"n": REPORTS_PER_DAY})
    cache.set(key, made + 1, 86_400)
    moderation.report_name(standing.player)
