"""Storing a move, and what follows from it at once: the item's openings, points and feedback."""

from typing import Any

from annotation import openings, sql
from annotation.interpretations import interpretation_ids
from annotation.models import Annotation, Purpose, Skip
from crowdgame.play.moves import Move
from crowdgame.play.seats import Seat
from crowdgame.play.tasks import Lease
from reputation.points import TRAINING_POINTS, points_of
from reputation.training import answers_needed, in_training, is_right, rerate
from validation.cases import Subject, changing_subject, load_cases, subjects, wanted
from validation.models import Review, Validation
from validation.results import judge_case
from validation.scoring import counted

Reply = dict[str, Any]
_DECISION = ("project_id", "item_id", "player_id", "task_id", "at", "seconds", "rating", "interpretation_id")


def record(seat: Seat, lease: Lease, move: Move, now: float) -> Reply:
    work = lease.purpose == Purpose.WORK
    item = changing_subject(lease.item, now) if work else subjects("i.id = %s", [lease.item])[0]
    _store(seat, lease, move, now)
    reply = _after_work(seat, lease, item, move, now) if work else _after_gold(seat, lease, item, move)
    sql.run(
        "UPDATE annotation_task SET sent = %s, reply = %s WHERE id = %s",
        [move.canonical, sql.as_json(reply), lease.id],
    )
    return reply


def _store(seat: Seat, lease: Lease, move: Move, now: float) -> None:
    who, seconds = (seat.game.id, lease.item, seat.id), max(now - lease.served, 0)
    if move.skip is not None:
        columns = ("project_id", "item_id", "player_id", "at", "seconds", "reason")
        sql.insert_many(Skip, columns, [(*who, now, seconds, move.skip)])
        return
    decision = (*who, lease.id, now, seconds, seat.rating)
    if move.agree is not None:
        sql.insert_many(Validation, (*_DECISION, "agree"), [(*decision, lease.interpretation, move.agree)])
    ids = interpretation_ids(seat.game.id, [(lease.item, each.canonical) for each in move.answers])
    prompted = move.agree is not None
    sql.insert_many(
        Annotation,
        (*_DECISION, "typed", "purpose", "prompted"),
        [
            (*decision, ids[lease.item, each.canonical], each.typed, lease.purpose, prompted)
            for each in move.answers
        ],
    )


def _after_work(seat: Seat, lease: Lease, item: Subject, move: Move, now: float) -> Reply:
    game = seat.game
    (case,) = load_cases(game, [item])
    need = judge_case(game, case).outcome.need
    openings.synchronise(game.id, wanted(game, [(item, need)]), now, ending=lease.id)

    decisions = case.evidence.decisions
    earlier = [each for each in decisions if each.turn != lease.id]
    points = points_of(counted(decisions, game.policy, game.kind), seat.id, game.policy)
    if any(each.player == seat.id for each in earlier):
        points -= points_of(counted(earlier, game.policy, game.kind), seat.id, game.policy)
    return {"points": max(points, 0), "feedback": None}


def _after_gold(seat: Seat, lease: Lease, item: Subject, move: Move) -> Reply:
    if move.skip is not None:
        return {"points": 0, "feedback": None}
    game = seat.game
    repeat = Annotation.objects.filter(item=item.id, player=seat.id).exclude(task=lease.id).exists()
    seat.rating, seat.gold_answers, _ = rerate(game, seat.id)
    if lease.purpose == Purpose.CONTROL:
        return {"points": 0, "feedback": None}
    right = is_right((each.canonical for each in move.answers), item.verdicts, game.kind)
    explained = Review.objects.filter(item=item.id, interpretation__answer__in=item.gold).exclude(
        explanation=""
    )
    feedback = {
        "correct": right,
        "answer": item.gold if game.kind.many_answers else next(iter(item.gold), None),
        "explanation": explained.order_by("-precedence", "-pk").values_list("explanation", flat=True).first()
        or "",
        "rating": seat.rating,
        "answered": seat.gold_answers,
        "needed": answers_needed(game),
        "min_rating": game.project.min_rating,
        "passed": not in_training(game, seat.gold_answers, seat.rating),
    }
    return {"points": TRAINING_POINTS if right and not repeat else 0, "feedback": feedback}
