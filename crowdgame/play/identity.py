"""Which player a request speaks for: by token, by account, or as a guest of this browser session."""

from typing import Any

from django.contrib.auth.models import User
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from annotation.models import Player
from crowdgame.play.joining import adopt

GUESTS = "guests"  # In the session: {project id: player token}.


def account(request: Any) -> User | None:
    return request.user if isinstance(request.user, User) else None


def remember_guest(session: SessionBase, player: Player) -> None:
    session[GUESTS] = {**session.get(GUESTS, {}), str(player.project_id): player.token}


def drop_guest(session: SessionBase, project: int) -> None:
    session[GUESTS] = {key: token for key, token in session.get(GUESTS, {}).items() if key != str(project)}


def player_in(request: Any, project: int) -> Player | None:
    """The session's guest, who may be a requester on trial, or else the account's player."""
    players = Player.objects.filter(project=project)
    token = request.session.get(GUESTS, {}).get(str(project))
    if token and (guest := players.filter(token=token, user=None).first()):
        return guest
    user = account(request)
    return players.filter(user=user).first() if user else None


def adopt_guests(request: HttpRequest, user: User) -> None:
    """After signing in or up: the session's guests become the account's players."""
    for guest in Player.objects.filter(token__in=request.session.pop(GUESTS, {}).values(), user=None):
        adopt(guest, user)
