"""Filling exported items with their decisions, reviews, skips and comments. Players go by pseudonyms."""

from collections.abc import Mapping
from datetime import UTC, datetime

from annotation import sql
from crowdgame.formats.records import CommentRecord, DecisionRecord, ItemRecord, ReviewRecord, SkipRecord
from validation.game import Game

_PLAYER = "JOIN annotation_player p ON p.id = x.player_id AND NOT p.trial"
_ANSWER = "JOIN annotation_interpretation n ON n.id = x.interpretation_id"
_GROUP = "COALESCE(NULLIF(n.variant_of, ''), n.answer)"


def _when(at: float | None) -> datetime | None:
    return None if at is None else datetime.fromtimestamp(at, UTC)


def add_history(game: Game, items: Mapping[int, ItemRecord]) -> None:
    def select(columns: str, tables: str, condition: str = "TRUE") -> list[sql.Row]:
        return sql.rows(
            f"SELECT x.item_id, x.at, x.meta, {columns} FROM {tables} WHERE x.item_id IN {sql.marks(list(items))}"
            f" AND x.batch <= %s AND {condition} ORDER BY x.id",
            [*items, game.project.published],
        )

    shared = f"p.pseudonym, p.excluded, x.seconds, x.rating, x.task_id, {_GROUP}"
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
        (
            item,
            at,
            meta,
            player,
            excluded,
            seconds,
            rating,
            turn,
            canonical,
            typed,
            validation,
            agree,
            prompted,
        ) = row
        items[item].decisions.append(
            DecisionRecord(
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
                turn=turn,
            )
        )
    for item, at, meta, *review in select(
        "x.reviewer, n.answer, x.verdict, x.word, x.explanation", f"validation_review x {_ANSWER}"
    ):
        reviewer, answer, verdict, word, explanation = review
        items[item].reviews.append(
            ReviewRecord(reviewer, answer, verdict, word, explanation, _when(at), sql.from_json(meta))
        )
    for item, at, meta, player, reason, seconds in select(
        "p.pseudonym, x.reason, x.seconds", f"annotation_skip x {_PLAYER}"
    ):
        items[item].skips.append(SkipRecord(player, reason, _when(at), seconds, sql.from_json(meta)))
    for item, at, meta, player, reason, text in select(
        "p.pseudonym, x.reason, x.text", f"annotation_comment x {_PLAYER}"
    ):
        items[item].comments.append(CommentRecord(player, reason, text, _when(at), sql.from_json(meta)))
