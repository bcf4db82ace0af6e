"""Keeping stored ratings in step with players' training and control answers."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from django.db import transaction

from annotation import sql
from annotation.kinds.base import Kind
from annotation.models import Player
from reputation.models import Standing
from reputation.ratings import WINDOW, GoldAnswer, Rating, rate
from reputation.standings import BATCH, touch_standings
from validation.game import Game, game_of


def is_right(answers: Iterable[str], verdicts: Mapping[str, bool], kind: Kind) -> bool:
    """Of several tags, more must be known to be useful than known not to be."""
    known = {next((each for each in kind.spellings(answer) if each in verdicts), None) for answer in answers}
    return sum(1 if verdicts[answer] else -1 for answer in known if answer is not None) > 0


def answers_needed(game: Game) -> int:
    """How many training answers come before the gate is tried. With no training items there is no gate."""
    return min(game.project.training_size, len(game.training_items))


def in_training(game: Game, answers: int, rating: float | None) -> bool:
    needed = answers_needed(game)
    return needed > 0 and (answers < needed or (rating or 0) < game.project.min_rating)


def rerate_regraded(project: int) -> int:
    """Rate again a batch of the players whose gold has changed. Returns how many."""
    due = Standing.objects.filter(project=project, stale=True, regraded=True)
    players = list(due.order_by("pk").values_list("pk", flat=True)[:BATCH])
    if players:
        with transaction.atomic():
            list(
                Player.objects.filter(pk__in=players)
                .order_by("pk")
                .select_for_update(no_key=True)
                .values("pk")
            )
            touch_standings(project, players)
            due.filter(pk__in=players).update(regraded=False)
            game = game_of(project)
            for player in players:
                rerate(game, player)
    return len(players)


def rerate(game: Game, player: int) -> Rating:
    """Rate a player, whose row the caller has locked, against today's gold."""
    found = sql.rows(
        "SELECT a.task_id, a.item_id, a.purpose, a.at, n.answer, i.verdicts FROM annotation_annotation a"
        " JOIN annotation_interpretation n ON n.id = a.interpretation_id"
        " JOIN annotation_item i ON i.id = a.item_id"
        " WHERE a.player_id = %s AND NOT (a.purpose = 'work') AND i.verdicts IS NOT NULL ORDER BY a.at, a.id",
        [player],
    )
    answers, seen = [], set()
    for (_, item, purpose, at), group in groupby(found, key=lambda row: row[:4]):
        turn = list(group)
        right = is_right((row[4] for row in turn), sql.from_json(turn[0][5]), game.kind)
        answers.append(GoldAnswer(right, purpose == "control", item in seen, at))
        seen.add(item)
    rating = rate(answers, max(WINDOW, game.project.training_size))
    sql.run(
        "UPDATE annotation_player SET rating = %s, gold_answers = %s, gold_counts = %s WHERE id = %s",
        [rating.percent, rating.answers, sql.as_json(rating.counts), player],
    )
    touch_standings(game.id, [player])
    return rating
