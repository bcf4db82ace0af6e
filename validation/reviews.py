"""Recording an expert's review."""

import time
from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q

from annotation.interpretations import interpretation_ids
from annotation.kinds.base import BadAnswer
from annotation.models import Item
from annotation.staleness import mark_stale
from validation.game import game_of
from validation.models import Review
from validation.verdicts import BULK_WORD


@transaction.atomic
def review(
    item: Item, user: User | None, answer: object, verdict: bool = True, explanation: str = ""
) -> None:
    """Set an item's gold or, where it has many true answers, judge some of them. Raises `BadAnswer`.

    It replaces the same person's earlier review.
    """
    game = game_of(item.project_id)
    if not (verdict or game.kind.many_answers):
        raise BadAnswer("This item has one true answer: give the right one instead of rejecting a wrong one.")
    # An imported answer may be one that the kind would refuse today, such as a link to a hidden markable.
    if (
        isinstance(answer, str)
        and game.kind.well_formed(answer)
        and item.interpretations.filter(answer=answer).exists()
    ):
        answers = [answer]
    else:
        answers = [
            each.canonical for each in game.kind.answers(game.source(item.document_id), item.key, answer)
        ]
    ids = interpretation_ids(game.id, [(item.pk, each) for each in answers])
    if not game.kind.many_answers:
        item.reviews.filter(user=user, precedence=Review.Precedence.STAFF).delete()
    give_verdicts(game.id, user, [(item.pk, ids[item.pk, each]) for each in answers], verdict, explanation)


@transaction.atomic
def give_verdicts(
    project: int,
    user: User | None,
    targets: Iterable[tuple[int, int]],
    verdict: bool,
    explanation: str = "",
    bulk: bool = False,
) -> None:
    """One person's verdict on many (item, interpretation) pairs at once."""
    pairs = list(targets)
    items = {item for item, _ in pairs}
    mark_stale(Q(pk__in=items))
    Review.objects.filter(
        item__in=items,
        interpretation__in=[pk for _, pk in pairs],
        user=user,
        precedence=Review.Precedence.STAFF,
    ).delete()
    shared = {"user": user, "reviewer": f"staff-{user.pk}" if user else "staff", "at": time.time()}
    if bulk:
        shared |= {"precedence": Review.Precedence.BULK, "word": BULK_WORD}
    Review.objects.bulk_create(
        Review(
            project_id=project,
            item_id=item,
            interpretation_id=pk,
            verdict=verdict,
            explanation=explanation,
            **shared,
        )
        for item, pk in pairs
    )


@transaction.atomic
def withdraw(taken_back: Review) -> None:
    mark_stale(Q(pk=taken_back.item_id))
    taken_back.delete()
