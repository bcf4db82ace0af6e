"""The requests of the play loop. Each is one short transaction, acknowledged after its commit."""

import time
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from annotation import sql
from annotation.models import Comment, Opening, Project
from crowdgame.play.moves import read_comment, read_move
from crowdgame.play.picker import Contended, pick
from crowdgame.play.recording import Reply, record
from crowdgame.play.refusals import Conflict, NotFound, Refusal, TooFast
from crowdgame.play.seats import Seat, take_seat
from crowdgame.play.tasks import Lease, load_lease, show
from crowdgame.work.nudge import nudge

MAX_COMMENTS = 5  # Per player and item.


def next_task(player: int) -> Reply:
    """`{task}`, or `{task: None, reason, message}`."""
    while True:
        with transaction.atomic():
            offer = _offer(take_seat(player), wait=True)
        if offer:
            return offer


def answer(player: int, task: int, body: Mapping[str, object]) -> Reply:
    """Answer a task and lease the next. The same answer again changes nothing and gets the same reply."""
    with transaction.atomic():
        seat = take_seat(player)
        lease = _own_lease(player, task)
        move = read_move(seat.game, lease, body)
        if not lease.sent:
            now = time.time()
            _count_against_rate(seat, now)
            _store_comment(seat, lease, body.get("comment", ""), move.skip or "", now)
            reply = record(seat, lease, move, now)
            seat.tasks_done += move.skip is None  # Skipping earns no pay, and gets past no control item.
            seat.points_seen += reply["points"]
            if seat.held_task == task:
                seat.held_task = None
            nudge(seat.game.id)
        elif lease.sent == move.canonical:
            reply = sql.from_json(lease.reply)
        else:
            raise Conflict(_("This task already has a different answer."))
        offer = _offer(seat, wait=False)
    return reply | (offer or next_task(player))


@transaction.atomic
def comment(player: int, task: int, text: object) -> None:
    seat = take_seat(player)
    _store_comment(seat, _own_lease(player, task), text, "", time.time())


def task_document(player: int, task: int) -> dict[str, Any]:
    """The whole text around a task's item."""
    game, lease = take_seat(player, lock=False).game, _own_lease(player, task)
    return game.kind.present_document(game.source(lease.document))


def _own_lease(player: int, task: int) -> Lease:
    lease = load_lease(task)
    if lease is None or lease.player != player:
        raise NotFound(_("No such task was given to you."))
    return lease


def _store_comment(seat: Seat, lease: Lease, raw: object, reason: str, now: float) -> None:
    if not (text := read_comment(raw)):
        return
    earlier = list(Comment.objects.filter(item=lease.item, player=seat.id).values_list("text", flat=True))
    if text in earlier:
        return
    if len(earlier) >= MAX_COMMENTS:
        raise Refusal(_("You can leave at most %(n)d comments on one item.") % {"n": MAX_COMMENTS})
    Comment.objects.create(
        project_id=seat.game.id, item_id=lease.item, player_id=seat.id, text=text, reason=reason, at=now
    )


def _count_against_rate(seat: Seat, now: float) -> None:
    """The count lives on the player's row, so it holds across processes and costs no extra write."""
    minute = int(now // 60)
    seat.rate_count = seat.rate_count + 1 if seat.rate_minute == minute else 1
    seat.rate_minute = minute
    limit = (
        settings.ANSWERS_PER_MINUTE if seat.game.policy.min_seconds else settings.UNTIMED_ANSWERS_PER_MINUTE
    )
    if seat.rate_count > limit:
        raise TooFast(
            _("More than %(n)d answers in a minute. Wait a moment, and send it again.") % {"n": limit}
        )


def _offer(seat: Seat, wait: bool) -> Reply | None:
    """The next task or the reason for none. None means that the item was contended: ask again."""
    seat.last_seen = now = time.time()
    try:
        offer = _task_or_reason(seat, now, wait)
    except Contended:
        offer = None
    seat.save()
    return offer


def _task_or_reason(seat: Seat, now: float, wait: bool) -> Reply:
    if stop := _stopped(seat):
        return _no_task(*stop)
    if lease := pick(seat, now, wait):
        return {"task": show(seat.game, lease)}
    if Opening.objects.filter(project=seat.game.id).exists():
        return _no_task(
            "done", _("All done for now. What is left needs other players, so look in again later.")
        )
    return _no_task("done", _("All done. Every item has its answers. Thank you!"))


def _stopped(seat: Seat) -> tuple[str, str] | None:
    project = seat.game.project
    if seat.participant and 0 < project.paid_tasks <= seat.tasks_done:
        return "completed", _("You have finished your tasks. Thank you!")
    if seat.trial:
        return None
    if project.state == Project.State.CLOSED:
        return "closed", _("This project has closed. Thank you!")
    if project.state != Project.State.OPEN:
        return "paused", _("This project is not taking answers just now.")
    if seat.excluded:
        return "excluded", _(
            "Your answers are waiting for a look from the project's team, so there are no more tasks for now."
        )
    return None


def _no_task(reason: str, message: str) -> Reply:
    return {"task": None, "reason": reason, "message": message}
