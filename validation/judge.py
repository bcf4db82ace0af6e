"""From an item's evidence to its result. Live play, rebuilds and replay all come through here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from annotation.kinds.base import Kind
from validation import adaptive, stopping
from validation.evidence import Evidence, Need, Outcome, State, Tally
from validation.policy import Policy
from validation.reliability.parameters import Parameters, unfitted
from validation.scoring import counted


@dataclass(frozen=True)
class Judge:
    policy: Policy
    kind: Kind
    labels: Sequence[str] = ()
    parameters: Parameters | None = None  # None until the model has been fitted.

    def __call__(self, evidence: Evidence) -> Outcome:
        """The crowd's result. Gold never comes in here."""
        decisions = counted(evidence.decisions, self.policy, self.kind)
        if self.kind.many_answers:
            return stopping.many_answers(decisions, self.policy)
        if self.policy.adaptive:
            parameters = self.parameters or unfitted(tuple(self.kind.classes(self.labels)))
            return adaptive.one_answer(decisions, evidence.prior, self.policy, self.kind, parameters)
        return stopping.one_answer(decisions, self.policy)


def overruled(outcome: Outcome, verdicts: Mapping[str, bool], kind: Kind) -> Outcome:
    """The result once experts' verdicts, by interpretation, override the crowd."""
    right = {answer for answer, verdict in verdicts.items() if verdict}
    if not kind.many_answers:
        if not right:
            return outcome
        return Outcome(tuple(sorted(right)), 1.0, State.REVIEWED, outcome.tallies, outcome.decisions, Need())
    if not verdicts:
        return outcome
    tallies = dict(outcome.tallies)
    for answer, verdict in verdicts.items():
        each = tallies.get(answer, Tally())
        tallies[answer] = replace(each, state=State.REVIEWED, probability=float(verdict))
    validations = {answer: n for answer, n in outcome.need.validations.items() if answer not in verdicts}
    need = Need(outcome.need.annotations, validations)
    return outcome._replace(
        answers=tuple(sorted(right | (set(outcome.answers) - set(verdicts)))),
        state=State.PROVISIONAL if need else State.CLOSED,
        tallies=tallies,
        need=need,
    )
