"""From an item's outcome to the result that an export shows. It needs no Django, so `verify` shares it."""

from collections.abc import Mapping, Sequence

from annotation.kinds.base import Kind
from crowdgame.formats.records import InterpretationRecord, ResultRecord
from validation.evidence import Outcome, State
from validation.judge import overruled


def shown_result(
    crowd: Outcome, verdicts: Mapping[str, bool], kind: Kind, answers: str, min_confidence: float
) -> ResultRecord:
    """`answers` and `min_confidence` are as in `ExportOptions`."""
    verdicts = {} if answers == "crowd" else verdicts
    result = result_record(overruled(crowd, verdicts, kind), verdicts)
    if kind.many_answers:
        result.interpretations = [
            each
            for each in result.interpretations
            if each.probability >= min_confidence and (answers != "gold" or each.answer in verdicts)
        ]
        names = {each.answer for each in result.interpretations}
        result.answers = [answer for answer in result.answers if answer in names]
    elif answers == "gold" and result.state != State.REVIEWED:
        result.answers, result.confidence, result.state = (), 0.0, State.UNANSWERED.value
    elif result.answers and result.confidence < min_confidence:
        result.answers, result.state = (), State.UNCERTAIN.value
    return result


def result_record(outcome: Outcome, verdicts: Mapping[str, bool]) -> ResultRecord:
    interpretations: Sequence[InterpretationRecord] = sorted(
        (
            InterpretationRecord(
                answer,
                each.annotations,
                each.agreements,
                each.disagreements,
                each.score,
                each.probability,
                str(each.state),
                verdicts.get(answer),
            )
            for answer, each in outcome.tallies.items()
        ),
        key=lambda each: (-each.score, each.answer),
    )
    return ResultRecord(
        outcome.answers, outcome.confidence, str(outcome.state), outcome.decisions, interpretations
    )
