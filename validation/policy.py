"""A project's rules for stopping, validating, scoring and filtering."""

from dataclasses import dataclass
from enum import StrEnum


class Scoring(StrEnum):
    ANNOTATIONS = "A"
    UPVOTES = "A+Va"
    FULL = "A+Va-Vd"
    MODEL = "model"


@dataclass(frozen=True)
class Policy:
    quota: int = 6  # Counted annotators per item, at most.
    validations: int = 4  # Counted validations per interpretation, at most.
    scoring: Scoring = Scoring.FULL
    confidence: float = 0.96  # With the model: stop once an answer is this probable.
    min_seconds: float = 0.3
    drop_malformed: bool = True
    profiling: bool = True
    accept_score: int = 2
    reject_score: int = -1

    @property
    def adaptive(self) -> bool:
        return self.scoring == Scoring.MODEL


PRESETS = {
    "six": Policy(),
    "optimised": Policy(scoring=Scoring.UPVOTES),
    "baseline": Policy(quota=8, min_seconds=0, drop_malformed=False, profiling=False),
    "adaptive": Policy(scoring=Scoring.MODEL),
}
