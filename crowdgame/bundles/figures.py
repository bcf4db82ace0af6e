"""A bundle's agreement figures, over the decisions that its policy counts."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping

from annotation.kinds.base import Kind
from crowdgame.bundles.layout import Line
from validation.agreement import Coincidences
from validation.evaluation import statistics
from validation.evidence import Outcome, State


class Figures:
    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.levels: dict[str, Coincidences] = defaultdict(Coincidences)
        self.has_classes = False  # Whether a class is anything other than an answer.
        self.gold: dict[tuple[Hashable, Hashable], float] = defaultdict(float)

    def add(self, crowd: Outcome, verdicts: Mapping[str, bool]) -> None:
        """One item's outcome, before any expert overrules it."""
        for each in crowd.tallies.values():
            self.levels["validations"].add({"agree": each.agreements, "disagree": each.disagreements})
        if self.kind.many_answers:
            self._add_tags(crowd, verdicts)
            return
        answers = {answer: each.annotations for answer, each in crowd.tallies.items()}
        classes: Counter[str] = Counter()
        for answer, count in answers.items():
            classes[self.kind.answer_class(answer)] += count
        self.has_classes |= classes.keys() != answers.keys()
        self.levels["answers"].add(answers)
        self.levels["classes"].add(classes)
        for gold in (answer for answer, right in verdicts.items() if right):
            for answer in crowd.answers:
                self.gold[gold, answer] += 1 / len(crowd.answers)

    def _add_tags(self, crowd: Outcome, verdicts: Mapping[str, bool]) -> None:
        for answer, each in crowd.tallies.items():
            if answer in verdicts and each.state in (State.ACCEPTED, State.REJECTED):
                self.gold[verdicts[answer], each.state == State.ACCEPTED] += 1

    def as_json(self) -> Line:
        names = [] if self.kind.many_answers else ["answers", *["classes"] * self.has_classes]
        return {
            "between_players": {
                name: {"units": each.units, "raw": each.raw, "alpha": each.alpha, "kappa": each.kappa}
                for name in (*names, "validations")
                for each in [self.levels[name]]
            },
            "crowd_with_reviews": {
                "units": round(sum(self.gold.values())),
                "raw": statistics.agreement(self.gold) if self.gold else None,
                "kappa": statistics.kappa(self.gold),
            },
        }
