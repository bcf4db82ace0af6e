"""What a player sends for a task, checked and in canonical form."""

from collections.abc import Mapping
from typing import NamedTuple

import orjson
from django.utils.translation import gettext as _

from annotation.kinds.base import Answer, BadAnswer
from annotation.models.answers import MAX_COMMENT_LENGTH
from crowdgame.play.refusals import Refusal
from crowdgame.play.tasks import Lease
from validation.game import Game


class Move(NamedTuple):
    answers: list[Answer]
    agree: bool | None = None
    skip: str | None = None  # The reason, which may be empty.

    @property
    def canonical(self) -> str:
        return orjson.dumps([sorted(each.canonical for each in self.answers), self.agree, self.skip]).decode()


def read_move(game: Game, lease: Lease, body: Mapping[str, object]) -> Move:
    skip, agree, answer = body.get("skip"), body.get("agree"), body.get("answer")
    if skip is not None and skip is not False:
        if agree is not None or answer is not None:
            raise Refusal(_("Send either a skip or an answer, not both."))
        if skip not in (True, "", "skip", *game.kind.skip_reasons):
            reasons = ", ".join(("true", *game.kind.skip_reasons))
            raise Refusal(_("“skip” must be one of: %(reasons)s.") % {"reasons": reasons})
        return Move([], skip=skip if isinstance(skip, str) and skip != "skip" else "")
    if lease.interpretation is None:
        if agree is not None or answer is None:
            raise Refusal(_("This task asks for an “answer”, or a “skip”."))
        return Move(_answers(game, lease, answer))
    if not isinstance(agree, bool):
        raise Refusal(_("This task asks for “agree”, true or false, or a “skip”."))
    if answer is None:
        return Move([], agree)
    if agree:
        raise Refusal(_("Add an answer of your own only when you disagree."))
    own = _answers(game, lease, answer)
    if any(each.canonical == lease.answer for each in own):
        raise Refusal(_("That is the answer that you disagreed with."))
    return Move(own, agree)


def _answers(game: Game, lease: Lease, raw: object) -> list[Answer]:
    try:
        return game.kind.answers(game.source(lease.document), lease.key, raw)
    except BadAnswer as error:
        raise Refusal(str(error)) from error


def read_comment(text: object) -> str:
    if not isinstance(text, str) or len(text) > MAX_COMMENT_LENGTH or "\0" in text:
        raise Refusal(_("A comment is text of at most %(n)d characters.") % {"n": MAX_COMMENT_LENGTH})
    return text.strip()
