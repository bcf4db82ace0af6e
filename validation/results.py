"""Judging stored items, and storing what is believed about them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from annotation import openings, sql
from validation.cases import Case, Subject, wanted
from validation.evidence import Outcome, State, Tally
from validation.game import Game
from validation.judge import overruled
from validation.models import Result
from validation.verdicts import Judgement, resolve

_RESULT = (
    "item_id",
    "project_id",
    "answers",
    "confidence",
    "state",
    "decisions",
    "wanted",
    "disputed",
    "priority",
)
_TALLY = ("annotations", "agreements", "disagreements", "score", "probability", "state", "verdict")
_NOTHING = Tally()


class Judged(NamedTuple):
    case: Case
    outcome: Outcome


def judge_case(game: Game, case: Case) -> Judged:
    outcome = game.judge(case.evidence) if case.evidence.decisions else game.untouched
    return Judged(case, overruled(outcome, case.item.verdicts, game.kind))


def with_verdicts(game: Game, items: Sequence[Subject]) -> list[Subject]:
    """The items with their verdicts resolved afresh from their reviews."""
    ids = [item.id for item in items]
    reviews = defaultdict(list)
    for item, precedence, at, pk, answer, verdict in sql.rows(
        "SELECT r.item_id, r.precedence, r.at, r.id, COALESCE(NULLIF(n.variant_of, ''), n.answer), r.verdict"
        " FROM validation_review r JOIN annotation_interpretation n ON n.id = r.interpretation_id"
        f" WHERE r.item_id IN {sql.marks(ids)} AND r.batch <= %s AND r.verdict IS NOT NULL",
        [*ids, game.project.published],
    ):
        reviews[item].append(Judgement(precedence, at or 0.0, pk, answer, verdict))
    return [
        item._replace(verdicts=resolve(reviews.get(item.id, ()), game.kind.many_answers)) for item in items
    ]


def store(game: Game, judged: Sequence[Judged], now: float) -> None:
    """Write the results, tallies and openings of items that the caller has locked."""
    results, untouched = [], []
    for (item, evidence), outcome in judged:
        if not item.playable or (outcome.state == State.UNANSWERED and not evidence.decisions):
            untouched.append(item.id)
            continue
        need = outcome.need
        waiting_for = max((need.annotations, *need.validations.values()))
        disputed = not game.kind.many_answers and len(outcome.tallies) > 1
        believed = (sql.as_json(outcome.answers), outcome.confidence, str(outcome.state), outcome.decisions)
        results.append((item.id, game.id, *believed, waiting_for, disputed, outcome.priority))
    sql.upsert_many(Result, _RESULT, results)
    if untouched:
        sql.run(f"DELETE FROM validation_result WHERE item_id IN {sql.marks(untouched)}", untouched)
    _store_tallies(judged)
    needs = wanted(game, [(case.item, outcome.need) for case, outcome in judged])
    openings.synchronise(game.id, needs, now)


def _store_tallies(judged: Sequence[Judged]) -> None:
    by_item = {each.case.item.id: each for each in judged}
    changed = []
    for pk, item, answer, *before in sql.rows(
        f"SELECT id, item_id, answer, {', '.join(_TALLY)} FROM annotation_interpretation"
        f" WHERE item_id IN {sql.marks(list(by_item))}",
        list(by_item),
    ):
        case, outcome = by_item[item]
        each = outcome.tallies.get(answer, _NOTHING)
        counts = [each.annotations, each.agreements, each.disagreements]
        after = [*counts, each.score, each.probability, str(each.state), case.item.verdicts.get(answer)]
        if after != before:
            changed.append((*after, pk))
    assignments = ", ".join(f"{name} = %s" for name in _TALLY)
    sql.run_many(f"UPDATE annotation_interpretation SET {assignments} WHERE id = %s", changed)
