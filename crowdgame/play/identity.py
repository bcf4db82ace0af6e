"""Which player a request speaks for: by token, by account, or as a guest of this browser session."""

from typing import Any

from django.contrib.auth.models import User
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from annotation.models import Player
from crowdgame.play.joining import adopt
from crowdgame.projects import existing

GUESTS = "guests"  # In the session: {project id: player token}.
_ASIDE = " aside"  # After the id: a volunteer who waits while the session plays a trial or a paid study.
_VOLUNTEER = Q(user=None, trial=False, participant="")


def account(request: Any) -> User | None:
    return request.user if isinstance(request.user, User) else None


def remember_guest(session: SessionBase, player: Player) -> None:
    guests, key = dict(session.get(GUESTS, {})), str(player.project_id)
    if guests.get(key, player.token) != player.token and Player.objects.filter(_VOLUNTEER, token=guests[key]):
        guests[key + _ASIDE] = guests[key]
    session[GUESTS] = guests | {key: player.token}


def drop_guest(session: SessionBase, project: int) -> None:
    guests, key = dict(session.get(GUESTS, {})), str(project)
    guests.pop(key, None)
    if earlier := guests.pop(key + _ASIDE, None):
        guests[key] = earlier
    session[GUESTS] = guests


def players_of(request: Any) -> QuerySet[Player]:
    """Every player that the visitor is, in any project."""
    own = Q(token__in=request.session.get(GUESTS, {}).values(), user=None)
    if user := account(request):
        own |= Q(user=user)
    return Player.objects.filter(own, trial=False, project__in=existing())


def player_in(request: Any, project: int) -> Player | None:
    """The session's guest, who may be a requester on trial, or else the account's player."""
    players = Player.objects.filter(project=project)
    token = request.session.get(GUESTS, {}).get(str(project))
    if token and (guest := players.filter(token=token, user=None).first()):
        return guest
    user = account(request)
    return players.filter(user=user).first() if user else None


def adopt_guests(request: HttpRequest, user: User) -> None:
    """After signing in or up: the session's guests become the account's players.

    A paid participant stays apart, so that their count of tasks is what they are paid for.
    """
    guests = request.session.pop(GUESTS, {})
    for guest in Player.objects.filter(token__in=guests.values(), user=None):
        if guest.participant:
            remember_guest(request.session, guest)
        else:
            adopt(guest, user)
