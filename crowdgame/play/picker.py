"""Choosing a player's next task.

holds an unanswered task? ── yes ──▶ the same task
in training? ─────────────── yes ──▶ the next training item
due a run of controls? ───── yes ──▶ a control item
reading a document? ──────── yes ──▶ its next open item
else the oldest opening that has come back, or the first fresh one (see `annotation.openings`)
"""

import random
from collections import Counter
from typing import NamedTuple

from annotation import openings, sql
from annotation.models import Purpose
from crowdgame.play.seats import Seat
from crowdgame.play.tasks import Lease, load_lease, new_lease
from reputation.training import in_training

CONTROL_RUN = 3
# An opening stamped a moment ago may not be committed yet, so the cursor over returns stays this far behind.
COMMIT_SECONDS = 10


class Contended(Exception):
    """Another request got to the chosen item first. Ask again in a new transaction."""


class Candidate(NamedTuple):
    id: int
    item: int
    interpretation: int | None
    document: int
    rank: int
    ready: int


_MET = "SELECT 1 FROM annotation_task t WHERE t.item_id = o.item_id AND t.player_id = %s"
# The model takes each decision for an independent opinion, so an adaptive project wants strangers.
_STRANGER = f"NOT EXISTS ({_MET})"
# Nobody annotates an item that they have met, or validates an answer that they gave or have judged.
_IMPARTIAL = (
    f"NOT EXISTS ({_MET} AND (o.interpretation_id IS NULL OR t.interpretation_id = o.interpretation_id"
    "  OR (t.interpretation_id IS NULL AND t.sent = '')))"
    " AND (o.interpretation_id IS NULL OR NOT EXISTS ("
    "  SELECT 1 FROM annotation_annotation a"
    "  JOIN annotation_interpretation own ON own.id = a.interpretation_id"
    "  JOIN annotation_interpretation shown ON shown.id = o.interpretation_id"
    "  WHERE a.item_id = o.item_id AND a.player_id + 0 = %s"  # `+ 0`: search by item, not by player.
    "  AND shown.answer IN (own.answer, own.variant_of)))"
)


def _first(seat: Seat, where: str, parameters: list[int], order: str) -> Candidate | None:
    allowed = _STRANGER if seat.game.adaptive else _IMPARTIAL
    row = sql.first(
        "SELECT o.id, o.item_id, o.interpretation_id, o.document_id, o.rank, o.ready FROM annotation_opening o"
        f" WHERE {where} AND {allowed} ORDER BY {order} LIMIT 1",
        parameters + [seat.id] * allowed.count("%s"),
    )
    return Candidate._make(row) if row else None


def _in_document(seat: Seat, document: int, rank: int, now: int) -> Candidate | None:
    where = "o.document_id = %s AND o.rank > 0 AND o.rank >= %s AND o.ready <= %s"
    return _first(seat, where, [document, rank, now], "o.rank")


def _in_queue(seat: Seat, now: int) -> Candidate | None:
    where, project = "o.project_id = %s AND o.ready BETWEEN %s AND %s", seat.game.project
    returned = _first(
        seat, where, [project.pk, max(seat.return_cursor, openings.FIRST_RETURN), now], "o.ready"
    )
    settled = now - openings.tick(COMMIT_SECONDS)
    seat.return_cursor = min(returned.ready, settled) if returned else settled
    if returned:
        return returned
    fresh = _first(seat, where, [project.pk, seat.fresh_cursor, project.last_position], "o.ready")
    seat.fresh_cursor = fresh.ready if fresh else project.last_position + 1
    return fresh


def _candidate(seat: Seat, now: int) -> Candidate | None:
    if not seat.game.kind.shared_document:
        return _in_queue(seat, now)
    if seat.reading and (onward := _in_document(seat, seat.reading, seat.reading_rank, now)):
        return onward
    found = _in_queue(seat, now)
    return found and (_in_document(seat, found.document, 0, now) or found)


def _take_place(item: int, interpretation: int | None, now: float, expires: float, wait: bool) -> bool:
    if sql.postgres() and not sql.first(
        "SELECT 1 FROM annotation_item WHERE id = %s" + sql.locking(wait), [item]
    ):
        raise Contended
    return openings.take_place(item, interpretation, now, expires)


def _gold_item(seat: Seat, purpose: Purpose) -> tuple[int, int] | None:
    """(item, attempt). Training starts over once it is used up; a control item is always new to the player."""
    met = Counter(
        item
        for (item,) in sql.rows(
            "SELECT item_id FROM annotation_task WHERE player_id = %s AND attempt > 0", [seat.id]
        )
    )
    if purpose == Purpose.TRAINING:
        item = min(seat.game.training_items, key=met.__getitem__)
        return item, met[item] + 1
    return next(((item, 1) for item in seat.game.control_items if item not in met), None)


def _control_item(seat: Seat) -> tuple[int, int] | None:
    every = seat.game.project.control_every
    if not (every and seat.game.control_items):
        return None
    if not seat.next_control:  # The first run comes early, before a cheat has done much.
        seat.next_control = seat.tasks_done + random.randint(max(every // 4, 1), max(every // 2, 1))
    if seat.tasks_done < seat.next_control:
        return None
    found = _gold_item(seat, Purpose.CONTROL) if seat.tasks_done < seat.next_control + CONTROL_RUN else None
    if found is None:
        seat.next_control = seat.tasks_done + random.randint(every - every // 2, every + every // 2)
    return found


def _resume(seat: Seat, now: float, expires: float, wait: bool) -> Lease | None:
    """The task that the player still holds. If it has expired, it is theirs again while there is room."""
    held = load_lease(seat.held_task) if seat.held_task else None
    if held is None or held.sent:
        return None
    if held.expires > now:
        return held
    if held.purpose != Purpose.WORK or _take_place(held.item, held.interpretation, now, expires, wait):
        sql.run("UPDATE annotation_task SET served = %s, expires = %s WHERE id = %s", [now, expires, held.id])
        return held
    seat.held_task = None
    raise Contended  # This transaction holds one item's lock already, and may not wait for another.


def pick(seat: Seat, now: float, wait: bool) -> Lease | None:
    """Lease the player's next task, or return None if there is nothing for them.

    A transaction that already holds an item's lock must not `wait` for another, or two could deadlock.
    """
    expires = now + seat.game.project.lease_seconds
    if held := _resume(seat, now, expires, wait):
        return held
    interpretation = None
    if in_training(seat.game, seat.gold_answers, seat.rating):
        purpose, gold = Purpose.TRAINING, _gold_item(seat, Purpose.TRAINING)
    else:
        work = _candidate(seat, openings.tick(now))
        if work is None:
            return None
        purpose, gold = Purpose.CONTROL, _control_item(seat)
    if gold:
        item, attempt = gold
    else:
        assert work is not None
        if not _take_place(work.item, work.interpretation, now, expires, wait):
            raise Contended
        purpose, item, interpretation, attempt = Purpose.WORK, work.item, work.interpretation, 0
        seat.reading, seat.reading_rank = work.document, work.rank
    lease = new_lease(
        player_id=seat.id,
        item_id=item,
        interpretation_id=interpretation,
        purpose=purpose.value,
        attempt=attempt,
        served=now,
        expires=expires,
    )
    seat.held_task = lease.id
    return lease
