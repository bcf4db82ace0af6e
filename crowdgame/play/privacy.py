"""Giving people their data, and deleting who they are."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from allauth.account.models import EmailAddress
from axes.utils import reset
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from annotation import sql
from annotation.models import Annotation, Comment, Member, Player, Project, Purpose, Skip
from annotation.sources import load_sources
from crowdgame.play.joining import forget
from crowdgame.play.refusals import Conflict
from crowdgame.play.score import regard_of, score_of
from validation.game import Game, game_of
from validation.models import Validation

Data = dict[str, Any]


def personal_data(user: User | None, players: Iterable[Player]) -> Data:
    return {"account": user and _account(user), "projects": [_player(player) for player in players]}


def _account(user: User) -> Data:
    emails = {user.email, *EmailAddress.objects.filter(user=user).values_list("email", flat=True)} - {""}
    return {
        "username": user.username,
        "emails": sorted(emails),
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "roles": dict(user.memberships.values_list("project__slug", "role")),
    }


def _player(player: Player) -> Data:
    """Ids of documents and the rating at each decision are left out: they would show the control items."""
    game = game_of(player.project_id)

    def acts(model: Any, details: Callable[..., Data], *columns: str) -> list[Data]:
        return list(_acts(game, model.objects.filter(player=player), details, columns))

    def annotation(answer: str, typed: str, seconds: float, purpose: str) -> Data:
        return {"answer": typed or answer, "seconds": seconds, "training": purpose == Purpose.TRAINING}

    def validation(answer: str, agree: bool, seconds: float) -> Data:
        return {"answer": answer, "agree": agree, "seconds": seconds}

    return {
        "project": game.project.slug,
        "name": player.name,
        "pseudonym": player.pseudonym,
        "on_leaderboards": player.listed,
        "joined": _moment(player.joined),
        "points": score_of(player).points,
        "rating": regard_of(game, player).rating,
        "excluded": player.excluded,
        "profile": player.profile,
        "participant": player.participant,
        "study": player.study,
        "annotations": acts(Annotation, annotation, "interpretation__answer", "typed", "seconds", "purpose"),
        "validations": acts(Validation, validation, "interpretation__answer", "agree", "seconds"),
        "skips": acts(Skip, lambda reason: {"reason": reason}, "reason"),
        "comments": acts(Comment, lambda text: {"comment": text}, "text"),
    }


def _acts(
    game: Game, acts: QuerySet[Any], details: Callable[..., Data], columns: tuple[str, ...]
) -> Iterator[Data]:
    found = acts.order_by("pk").values_list("item__document", "item__key", "at", *columns)
    for rows in sql.chunks(list(found), 1000):
        sources = load_sources(game.project, {row[0] for row in rows})
        for document, key, at, *rest in rows:
            yield {"item": game.kind.item_text(sources[document], key), "at": _moment(at)} | details(*rest)


def _moment(at: float | None) -> datetime | None:
    return None if at is None else datetime.fromtimestamp(at, UTC)


def obstacle(user: User | None) -> str:
    """Why an account cannot be deleted yet, or nothing if it can."""
    if user is None:
        return ""
    owners = Member.objects.filter(project=OuterRef("pk"), role=Member.Role.OWNER, user__is_active=True)
    orphans = Project.objects.filter(Exists(owners.filter(user=user)), ~Exists(owners.exclude(user=user)))
    if names := ", ".join(orphans.order_by("name").values_list("name", flat=True)[:10]):
        return _(
            "You are the only owner of: %(projects)s. Make somebody else an owner, or delete the project, first."
        ) % {"projects": names}
    if user.is_superuser and not User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk):
        return _("You are this site's only administrator. Make somebody else one first.")
    return ""


@transaction.atomic
def erase(user: User | None, players: Iterable[Player]) -> None:
    """Delete an account, or a guest's identity. Their decisions stay, with nobody's name on them."""
    if reason := obstacle(user):
        raise Conflict(reason)
    for player in list(players):
        forget(player)
    if user:
        reset(username=user.username)
        user.delete()
