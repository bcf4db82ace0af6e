"""What a player answered, and what the crowd decided once an item had closed.

A control item reads exactly like an item that is still open, and an expert's answer is never shown.
"""

from collections import defaultdict
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext

from annotation import sql
from annotation.models import Document, Interpretation, Opening, Player, Purpose, Task
from crowdgame.play.progress import SETTLED
from validation.evidence import State
from validation.game import Game
from validation.models import Result

PAGE = 20
MAX_SHOWN_ANSWERS = 12


class Outcome(StrEnum):
    TRAINING = "training"
    OPEN = "open"
    REVIEWED = "reviewed"
    UNDECIDED = "undecided"
    SAME = "same"
    DIFFERENT = "different"
    CLOSED = "closed"  # The player skipped it.


class Entry(NamedTuple):
    task: int
    when: datetime
    title: str
    text: str
    answers: list[str]
    judged: str  # The answer that was validated.
    agree: bool | None
    skipped: bool
    outcome: Outcome
    decided: list[str]


class Decided(NamedTuple):
    state: str
    answers: list[str]


def history(game: Game, player: Player, before: int | None = None) -> tuple[list[Entry], int | None]:
    """A page of answered tasks, newest first, and the `before` of the next page."""
    answered = player.tasks.exclude(sent="").order_by("-pk")
    ids = list(
        (answered.filter(pk__lt=before) if before else answered).values_list("pk", flat=True)[: PAGE + 1]
    )
    tasks = list(
        Task.objects.filter(pk__in=ids[:PAGE]).select_related("item", "interpretation").order_by("-pk")
    )
    decided = _decided(game, [task.item_id for task in tasks if task.purpose == Purpose.WORK])
    entries = [_entry(game, task, decided.get(task.item_id)) for task in tasks]
    return entries, ids[PAGE - 1] if len(ids) > PAGE else None


def _decided(game: Game, items: list[int]) -> dict[int, Decided]:
    results = Result.objects.filter(
        ~Exists(Opening.objects.filter(item=OuterRef("item"))),
        item__in=items,
        state__in=SETTLED,
        item__stale_since=None,
        item__document__role=Document.Role.CORPUS,
    )
    rows = results.values_list("item", "state", "answers")
    found = {pk: Decided(state, answers) for pk, state, answers in rows}
    if not game.kind.many_answers:
        return found
    # A result's own list would hold the tags that experts added.
    tags = Interpretation.objects.filter(item__in=list(found), state=State.ACCEPTED).order_by("-score", "pk")
    accepted = defaultdict(list)
    for item, answer, moderation in tags.values_list("item", "answer", "moderation"):
        if not game.withheld(answer, moderation):
            accepted[item].append(answer)
    return {item: Decided(State.CLOSED, accepted[item]) for item in found}


def _entry(game: Game, task: Task, decided: Decided | None) -> Entry:
    source = game.source(task.item.document_id)  # Mostly still cached from when it was played.

    def words(answers: list[str]) -> list[str]:
        return [game.kind.describe(source, answer, gettext) for answer in answers]

    answers, agree, skip = sql.from_json(task.sent)
    judged = task.interpretation.answer if task.interpretation else ""
    outcome = (
        Outcome.TRAINING if task.purpose == Purpose.TRAINING else _outcome(decided, answers, judged, agree)
    )
    shown = decided.answers if decided and outcome not in (Outcome.REVIEWED, Outcome.TRAINING) else []
    if task.interpretation and game.kind.free_text and game.withheld(judged, task.interpretation.moderation):
        judged = "…"
    text = game.kind.item_text(source, task.item.key)
    return Entry(
        task.pk,
        datetime.fromtimestamp(task.served, UTC),
        source.title if source.title != text else "",
        text,
        words(answers),
        words([judged])[0] if judged else "",
        agree,
        skip is not None,
        outcome,
        words(shown[:MAX_SHOWN_ANSWERS]),
    )


def _outcome(decided: Decided | None, answers: list[str], judged: str, agree: bool | None) -> Outcome:
    if decided is None:
        return Outcome.OPEN
    if decided.state == State.REVIEWED:
        return Outcome.REVIEWED
    if decided.state != State.CLOSED or not decided.answers:
        return Outcome.UNDECIDED
    if agree is not None:
        return Outcome.SAME if (judged in decided.answers) == agree else Outcome.DIFFERENT
    if not answers:
        return Outcome.CLOSED
    return Outcome.SAME if set(answers) & set(decided.answers) else Outcome.DIFFERENT
