"""Becoming a player of a project, and carrying a guest's work over to an account."""

import secrets
import time
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import Coalesce
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from annotation.models import Annotation, Comment, Player, Project, Skip, Task
from annotation.models.projects import random_token
from annotation.staleness import mark_stale
from crowdgame.play.refusals import NotAllowed, NotFound
from crowdgame.work.nudge import nudge
from reputation.standings import set_override, work_of
from reputation.training import rerate
from validation.game import game_of
from validation.models import Validation


def may_see(project: Project, user: User | None, invitation: str = "") -> bool:
    """Whether somebody who is not yet a player may know that the project exists."""
    if user and (user.is_superuser or project.members.filter(user=user).exists()):
        return True
    invited = project.public or constant_time_compare(invitation, project.invitation)
    return invited and project.state != Project.State.DRAFT


def join(project: Project, user: User | None, invitation: str = "", **details: Any) -> Player:
    """The account's player in this project, or a new guest."""
    if user and (player := Player.objects.filter(project=project, user=user).first()):
        return player
    if not may_see(project, user, invitation):
        raise NotFound(_("There is no such project, or it needs an invitation."))
    if project.state != Project.State.OPEN:
        raise NotAllowed(_("This project is not open."))
    if user is None and not project.guests and not details.get("participant"):
        raise NotAllowed(_("This project needs an account. Sign in to play."))
    if user is None:
        return _new_guest(project, **details)
    details |= {"name": user.username[:40], "anonymous": False, "joined": time.time()}
    return Player.objects.get_or_create(project=project, user=user, defaults=details)[0]


def join_on_trial(project: Project) -> Player:
    """A throwaway player, for a requester to try the project in any state. Nothing that it does counts."""
    return _new_guest(project, trial=True, listed=False)


def _new_guest(project: Project, **details: Any) -> Player:
    details.setdefault("name", f"{_('Guest')} {1000 + secrets.randbelow(9000)}")
    return Player.objects.create(project=project, joined=time.time(), **details)


@transaction.atomic
def adopt(guest: Player, user: User) -> Player:
    """Give a guest's work and points to an account. If it played the project too, all rows are kept."""
    both = Player.objects.filter(pk=guest.pk) | Player.objects.filter(project=guest.project_id, user=user)
    locked = list(both.order_by("pk").select_for_update(no_key=True))
    own = next((player for player in locked if player.user_id == user.pk), None)
    current = next((player for player in locked if player.pk == guest.pk and player.user_id is None), None)
    if current is None or current.trial:
        return own or guest
    if own is None:
        current.user, current.anonymous, current.name = user, False, user.username[:40]
        current.save(update_fields=["user", "anonymous", "name"])
        return current
    _merge(current, own)
    return own


def _merge(guest: Player, own: Player) -> None:
    mark_stale(work_of(guest.pk))
    mode = Coalesce("interpretation", Value(0), output_field=Task._meta.pk)
    twins = Task.objects.annotate(mode=mode).filter(
        player=own, item=OuterRef("item"), mode=OuterRef("mode"), attempt=OuterRef("attempt")
    )
    # A task that both were given stays with the guest's emptied row; the decisions all move.
    guest.tasks.annotate(mode=mode).exclude(Exists(twins)).update(player=own)
    for model in (Annotation, Validation, Skip, Comment):
        model.objects.filter(player=guest).update(player=own)
    Player.objects.filter(pk=own.pk).update(
        tasks_done=own.tasks_done + guest.tasks_done,
        points_seen=own.points_seen + guest.points_seen,
        profile=guest.profile | own.profile,
    )
    Player.objects.filter(pk=guest.pk).update(
        token=random_token(), name="", listed=False, profile={}, tasks_done=0, held_task=None, last_seen=None
    )
    game = game_of(own.project_id)
    for player in sorted((guest.pk, own.pk)):
        rerate(game, player)
    if guest.override == Player.Override.EXCLUDE:
        set_override(own, guest.override)
    nudge(game.id)


@transaction.atomic
def forget(player: Player) -> None:
    """Remove everything that says who a player was. Their decisions stay, so no result changes."""
    Player.objects.filter(pk=player.pk).update(
        user=None,
        token=random_token(),
        name="",
        name_moderation="",
        listed=False,
        profile={},
        participant="",
        study={},
    )
