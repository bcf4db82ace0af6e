"""Keeping offensive tags and names from other players until staff decide."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.models import Interpretation, Moderation, Player
from annotation.staleness import mark_stale
from crowdgame.play.refusals import NotFound
from crowdgame.play.tasks import load_lease
from validation.game import game_of


def moderate(interpretation: Interpretation, moderation: str) -> None:
    with transaction.atomic():
        mark_stale(Q(pk=interpretation.item_id))
        Interpretation.objects.filter(pk=interpretation.pk).update(moderation=moderation)
        if moderation != Moderation.CLEARED:
            interpretation.item.openings.filter(interpretation=interpretation).delete()


def report_answer(player: int, task: int) -> None:
    """A player reports the typed answer that they were asked to validate."""
    lease = load_lease(task)
    if lease is None or lease.player != player or lease.interpretation is None:
        raise NotFound(_("This task shows nobody's answer."))
    shown = Interpretation.objects.get(pk=lease.interpretation)
    if game_of(shown.project_id).kind.free_text and shown.moderation == Moderation.UNSEEN:
        moderate(shown, Moderation.REPORTED)


def report_name(player: Player) -> None:
    Player.objects.filter(pk=player.pk, name_moderation=Moderation.UNSEEN).update(
        name_moderation=Moderation.REPORTED
    )
