"""What waits for an expert, and their verdicts taking effect at once."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotation import sql
from annotation.models import Comment, Document, Interpretation, Item, Moderation, Player, Project
from crowdgame.play.moderation import moderate
from crowdgame.published import gold_documents, real_players, visible_interpretations
from crowdgame.work.nudge import nudge
from crowdgame.work.pending import catch_up, worker_alive
from reputation.refresh import BATCH, refresh_items
from validation import reviews
from validation.evidence import State
from validation.game import game_of
from validation.models import Result, Review

UNSETTLED = (State.UNCERTAIN.value, State.AMBIGUOUS.value)
HELD = (Moderation.BLOCKED, Moderation.REPORTED)
DECIDED = (Moderation.CLEARED, Moderation.REMOVED)


def unsettled(project: Project) -> QuerySet[Result]:
    """Uncertain and tied items, first those where a review adds most."""
    return Result.objects.filter(project=project, state__in=UNSETTLED).order_by("-priority", "item")


def lacking_gold(project: Project) -> QuerySet[Item]:
    """Training and control items that cannot be used yet, in reading order."""
    items = Item.objects.filter(document__in=gold_documents(project), hidden=False, verdicts__isnull=True)
    just_given = Review.objects.filter(item=OuterRef("pk"), verdict=True)  # No worker has seen it yet.
    return items.exclude(Exists(just_given)).order_by("document", "rank", "pk")


def explanations(project: Project, documents: Sequence[Document]) -> dict[tuple[int, str], str]:
    """By item and answer. Of several, that of the review which prevails."""
    # Given the project, SQLite would walk all its reviews.
    given = Review.objects.filter(item__document__in=documents, batch__lte=project.published)
    found = given.filter(verdict__isnull=False).exclude(explanation="").order_by("precedence", "pk")
    rows = found.values_list("item", "interpretation__answer", "explanation")
    return {(item, answer): text for item, answer, text in rows}


def comments(project: Project) -> QuerySet[Comment]:
    return Comment.objects.filter(project=project, batch__lte=project.published, player__trial=False)


def held_tags(project: Project, states: Sequence[str] = HELD) -> QuerySet[Interpretation]:
    # The first condition is that of the index.
    return visible_interpretations(project).exclude(moderation="").filter(moderation__in=states)


def held_names(project: Project, states: Sequence[str] = HELD) -> QuerySet[Player]:
    return real_players(project).filter(name_moderation__in=states)


def moderate_name(player: Player, moderation: str) -> None:
    player.name_moderation = moderation
    player.save(update_fields=["name_moderation"])


def moderate_tag(tag: Interpretation, moderation: str, user: User) -> None:
    """Removing a tag is also a verdict against it, or exports would give it as the crowd's answer."""
    why = Moderation.REMOVED.label
    with transaction.atomic():
        moderate(tag, moderation)
        Review.objects.filter(item=tag.item_id, interpretation=tag, explanation=why).delete()
        if moderation == Moderation.REMOVED:
            reviews.give_verdicts(tag.project_id, user, [(tag.item_id, tag.pk)], False, why)
    show_effect(tag.project_id, [tag.item_id])


def show_effect(project: int, items: Sequence[int]) -> None:
    """Recompute the items now, and have a worker see to their players' reputations.

    Items with new tags are left to a worker, if there is one: the dictionaries would hold up a web process.
    """
    game = game_of(project)
    if game.kind.free_text and worker_alive():
        new = Interpretation.objects.filter(item__in=items).exclude(looked_up_in=game.project.language)
        items = sorted(set(items) - set(new.values_list("item", flat=True)))
    for some in sql.chunks(items, BATCH):
        refresh_items(project, only=some)
    nudge(project)


def settle(project: int) -> bool:
    """After a change to many items: recompute for a moment, and say whether that was enough."""
    worker = worker_alive()
    left_to_worker = worker and game_of(project).kind.free_text
    settled = not left_to_worker and catch_up(project, seconds=0.05 if worker else 1)
    nudge(project)
    return settled


def decide(item: Item, user: User, answer: object, verdict: bool = True, explanation: str = "") -> None:
    """Set gold, or judge tags. Raises `BadAnswer`."""
    reviews.review(item, user, answer, verdict, explanation)
    show_effect(item.project_id, [item.pk])


def judge_tag(tag: Interpretation, user: User, verdict: bool, respell: bool = False) -> list[int]:
    """Judge one tag or, with `respell`, accept its suggested spelling in its place. Returns the new reviews."""
    own = tag.item.reviews.filter(user=user, precedence=Review.Precedence.STAFF)
    with transaction.atomic():
        before = list(own.values_list("pk", flat=True))
        reviews.give_verdicts(tag.project_id, user, [(tag.item_id, tag.pk)], verdict and not respell)
        if respell and tag.suggestion and not own.filter(interpretation__answer=tag.suggestion).exists():
            reviews.review(tag.item, user, tag.suggestion)
        made = list(own.exclude(pk__in=before).values_list("pk", flat=True))
    show_effect(tag.project_id, [tag.item_id])
    return made


def take_back(project: int, given: Sequence[Review]) -> None:
    items = [each.item_id for each in given]
    for each in given:
        reviews.withdraw(each)
    show_effect(project, items)
