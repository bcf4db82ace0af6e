"""Each player's summed counts, and what follows from them: points, reputation and exclusion."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import Q

from annotation import sql
from annotation.models import Annotation, Player
from annotation.staleness import mark_stale
from reputation.models import Standing
from reputation.opinions import Opinion
from reputation.profiles import suspicion
from reputation.ratings import failed_controls
from validation.game import Game, game_of
from validation.models import Validation

BATCH = 500


def touch_standings(project: int, players: Sequence[int]) -> None:
    """Mark standings stale, which also locks them. Always in the order of their ids."""
    sql.insert_many(
        Standing,
        ("player_id", "project_id"),
        [(player, project) for player in sorted(set(players))],
        on_conflict="(player_id) DO UPDATE SET stale = TRUE, version = reputation_standing.version + 1",
    )


def mark_regraded(project: int, players: Sequence[int]) -> None:
    for some in sql.chunks(sorted(players), 5000):
        touch_standings(project, some)
        Standing.objects.filter(pk__in=some).update(regraded=True)


def add_counts(project: int, differences: Mapping[int, Counter[str]]) -> None:
    for players in sql.chunks(sorted(differences), 5000):
        touch_standings(project, players)
        query = f"SELECT player_id, counts FROM reputation_standing WHERE player_id IN {sql.marks(players)}"
        updated = []
        for player, stored in sql.rows(query, players):
            counts = Counter(sql.from_json(stored))
            counts.update(differences[player])
            updated.append((sql.as_json({name: n for name, n in counts.items() if n}), player))
        sql.run_many("UPDATE reputation_standing SET counts = %s WHERE player_id = %s", updated)


def topic_opinions(counts: Mapping[str, int]) -> dict[str, Opinion]:
    topics = sorted({name.partition(":")[2] for name in counts if name.startswith("topic_")})
    return {
        topic: Opinion(counts.get(f"topic_right:{topic}", 0), counts.get(f"topic_wrong:{topic}", 0))
        for topic in topics
    }


def refresh_standings(project: int) -> int:
    """Bring a batch of stale standings up to date, excluding or readmitting players. Returns how many."""
    stale = sql.rows(
        "SELECT s.player_id, s.version, s.counts, p.gold_counts, p.suspicion, p.override, p.excluded"
        " FROM reputation_standing s JOIN annotation_player p ON p.id = s.player_id"
        " WHERE s.project_id = %s AND s.stale AND NOT s.regraded LIMIT %s",
        [project, BATCH],
    )
    if not stale:
        return 0
    game = game_of(project)
    updates = []
    for player, version, stored, gold, old_reason, override, excluded in stale:
        counts = Counter(sql.from_json(stored))
        counts.update(sql.from_json(gold))
        reason = suspicion(counts, game.kind.spam) or failed_controls(counts, game.project.min_rating)
        if (reason, _excluded(game, reason, override)) != (old_reason, excluded):
            _decide(game, player, reason=reason)
        # A policy may count a spammer's answers, but spam must never pay: they keep only training points.
        earned = Counter(sql.from_json(gold)) if reason and override != Player.Override.REINSTATE else counts
        week = max((name for name in earned if name.startswith("week:")), default="")
        points = (earned["points"], week.removeprefix("week:"), earned[week])
        decisions = counts["annotations"] + counts["validations"]
        updates.append((decisions, *points, counts["right"], counts["wrong"], player, version))
    with transaction.atomic():
        sql.run_many(
            'UPDATE reputation_standing SET decisions = %s, points = %s, week = %s, week_points = %s, "right" = %s,'
            " wrong = %s, stale = FALSE WHERE player_id = %s AND version = %s",
            sorted(updates, key=lambda row: row[-2]),
        )
    return len(stale)


def set_override(player: Player, override: str) -> None:
    """Exclude or reinstate a player, or leave it to their profile again."""
    _decide(game_of(player.project_id), player.pk, override=override)
    player.refresh_from_db()


def work_of(player: int) -> Q:
    """The items on which a player has decided."""
    annotated = Annotation.objects.filter(player=player).values("item")
    return Q(pk__in=annotated.union(Validation.objects.filter(player=player).values("item")))


def _excluded(game: Game, reason: str, override: str) -> bool:
    if override:
        return override == Player.Override.EXCLUDE
    return bool(reason) and game.policy.profiling


@transaction.atomic
def _decide(game: Game, pk: int, reason: str | None = None, override: str | None = None) -> None:
    player = Player.objects.select_for_update(no_key=True).filter(pk=pk).first()
    if player is None:
        return
    reason = player.suspicion if reason is None else reason
    override = player.override if override is None else override
    excluded = _excluded(game, reason, override)
    Player.objects.filter(pk=pk).update(suspicion=reason, override=override, excluded=excluded)
    if excluded != player.excluded:
        mark_stale(work_of(pk))
    # Another worker may have judged newer counts meanwhile, so have this one looked at again.
    touch_standings(game.id, [pk])
