"""Filling exported items with their decisions, reviews, skips and comments. Players go by pseudonyms."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from functools import partial

from annotation import sql
from annotation.models import Item
from crowdgame.formats.records import CommentRecord, DecisionRecord, ItemRecord, ReviewRecord, SkipRecord
from validation.game import Game

_PLAYER = "JOIN annotation_player p ON p.id = x.player_id AND NOT p.trial"
_ANSWER = "JOIN annotation_interpretation n ON n.id = x.interpretation_id"
_GROUP = "COALESCE(NULLIF(n.variant_of, ''), n.answer)"


def _when(at: float | None) -> datetime | None:
    return None if at is None else datetime.fromtimestamp(at, UTC)


def _select(
    game: Game, items: Collection[int], columns: str, tables: str, where: str = "TRUE"
) -> list[sql.Row]:
    ids = list(items)
    return sql.rows(
        f"SELECT x.item_id, x.at, x.meta, {columns} FROM {tables} WHERE x.item_id IN {sql.marks(ids)}"
        f" AND x.batch <= %s AND {where} ORDER BY x.id",
        [*ids, game.project.published],
    )


def add_play(game: Game, items: Mapping[int, ItemRecord]) -> None:
    """Decisions, skips and comments."""
    select = partial(_select, game, items)
    shared = f"p.pseudonym, p.excluded, x.seconds, x.rating, {_GROUP}"
    annotations = select(
        f"{shared}, COALESCE(NULLIF(x.typed, ''), n.answer), FALSE, TRUE, x.prompted",
        f"annotation_annotation x {_PLAYER} {_ANSWER}",
        "x.purpose = 'work'",
    )
    validations = select(
        f"{shared}, n.answer, TRUE, x.agree, FALSE", f"validation_validation x {_PLAYER} {_ANSWER}"
    )
    # The same order as `validation.cases` gives the policy, so that results can be recomputed from an export.
    for row in sorted(annotations + validations, key=lambda row: row[1] or 0.0):
        items[row[0]].decisions.append(_decision(row))
    for item, at, meta, player, reason, seconds in select(
        "p.pseudonym, x.reason, x.seconds", f"annotation_skip x {_PLAYER}"
    ):
        items[item].skips.append(SkipRecord(player, reason, _when(at), seconds, sql.from_json(meta)))
    for item, at, meta, player, reason, text in select(
        "p.pseudonym, x.reason, x.text", f"annotation_comment x {_PLAYER}"
    ):
        items[item].comments.append(CommentRecord(player, reason, text, _when(at), sql.from_json(meta)))


def _decision(row: sql.Row) -> DecisionRecord:
    _, at, meta, player, excluded, seconds, rating, canonical, typed, validation, agree, prompted = row
    return DecisionRecord(
        player,
        typed,
        validation=bool(validation),
        agree=bool(agree),
        at=_when(at),
        seconds=seconds,
        rating=rating,
        prompted=bool(prompted),
        meta=sql.from_json(meta),
        canonical=canonical,
        excluded=excluded,
    )


def add_gold(game: Game, items: Mapping[int, ItemRecord]) -> None:
    """Reviews, and what the source's format kept beside them."""
    columns = "x.reviewer, n.answer, x.verdict, x.word, x.explanation"
    for item, at, meta, reviewer, answer, verdict, word, explanation in _select(
        game, items, columns, f"validation_review x {_ANSWER}"
    ):
        items[item].reviews.append(
            ReviewRecord(reviewer, answer, verdict, word, explanation, _when(at), sql.from_json(meta))
        )
    for item, meta in Item.objects.filter(pk__in=list(items), meta__isnull=False).values_list("pk", "meta"):
        items[item].meta = meta
