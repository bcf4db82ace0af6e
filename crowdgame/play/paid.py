"""Participants whom a platform such as Prolific sends and pays."""

import time

from django.db import IntegrityError, transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from annotation.models import Player, Project
from crowdgame.play import joining, loop
from crowdgame.play.refusals import Conflict

# A participant who runs out of tasks through no fault of their own has finished too.
FINISHED = ("completed", "done", "closed")


def enrol(project: Project, invitation: str, participant: str, study: str, session: str) -> Player:
    """The player for a participant who has just consented. It is never an account's player.

    A participant's id is the same in every study and so no secret. Carrying on in another browser takes the
    session id too, which the platform makes for this one submission.
    """
    known = project.players.filter(participant=participant).first()
    if known is None:
        details = {"study": study, "session": session, "consented": time.time()}
        try:
            with transaction.atomic():
                return joining.join(
                    project, None, invitation, participant=participant, study=details, listed=False
                )
        except IntegrityError:  # A double click.
            known = project.players.get(participant=participant)
    if known.user_id or not session or not constant_time_compare(session, known.study.get("session", "")):
        raise Conflict(
            _("This participant ID has already started. Carry on in the same browser, or with the same link.")
        )
    return known


def has_finished(player: Player) -> bool:
    return bool(player.participant) and loop.next_task(player.pk).get("reason") in FINISHED
