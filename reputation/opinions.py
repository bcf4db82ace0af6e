"""Reputation as a subjective-logic opinion: Nottamkandath et al. (2014), section 3.1."""

from dataclasses import dataclass

PRIOR_WEIGHT = 2  # The Beta(1, 1) prior counts as two observations.


@dataclass(frozen=True)
class Opinion:
    """A subjective-logic opinion from counted evidence (Jøsang 2001)."""

    positive: float
    negative: float
    base_rate: float = 0.5

    def __post_init__(self) -> None:
        if not (self.positive >= 0 and self.negative >= 0 and 0 <= self.base_rate <= 1):
            raise ValueError("Evidence cannot be negative, and a base rate lies between 0 and 1.")

    @property
    def belief(self) -> float:
        return self.positive / (self.positive + self.negative + PRIOR_WEIGHT)

    @property
    def disbelief(self) -> float:
        return self.negative / (self.positive + self.negative + PRIOR_WEIGHT)

    @property
    def uncertainty(self) -> float:
        return PRIOR_WEIGHT / (self.positive + self.negative + PRIOR_WEIGHT)

    @property
    def expected(self) -> float:
        return self.belief + self.base_rate * self.uncertainty
