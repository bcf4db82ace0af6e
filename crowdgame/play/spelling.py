"""Spelling suggestions that workers have already made, so that a web worker needs no dictionary."""

from annotation import sql
from annotation.models import Moderation
from annotation.models.answers import MAX_ANSWER_LENGTH
from validation.game import Game


def suggestion_for(game: Game, typed: str) -> str:
    if not game.kind.free_text or len(typed) > MAX_ANSWER_LENGTH or not typed.isprintable():
        return ""
    found = sql.first(
        "SELECT suggestion FROM annotation_interpretation"
        " WHERE project_id = %s AND answer = %s AND NOT (suggestion = '') LIMIT 1",
        [game.id, game.kind.recorded(typed).canonical],
    )
    return found[0] if found and not game.withheld(found[0], Moderation.UNSEEN) else ""
