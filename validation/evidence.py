"""What the mathematics is given about an item, and what it gives back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from annotation.kinds.base import Prior

NO_PRIOR = Prior()


class Decision(NamedTuple):
    """An annotation, or a validation of `answer`."""

    player: int
    answer: str
    validation: bool = False
    agree: bool = True
    seconds: float | None = None
    rating: float | None = None  # Percent, at that moment.
    at: float | None = None  # Unix time.
    prompted: bool = False  # Given after seeing somebody else's answer.
    excluded: bool = False  # The player is excluded now.
    turn: int | None = None  # The task, which ties the several tags of one turn together.


class Evidence(NamedTuple):
    """Everything known about one item except its gold. Decisions are in the order they were made."""

    decisions: Sequence[Decision]
    prior: Prior = NO_PRIOR


class State(StrEnum):
    UNANSWERED = "unanswered"
    PROVISIONAL = "provisional"
    CLOSED = "closed"
    AMBIGUOUS = "ambiguous"
    UNCERTAIN = "uncertain"  # Out of decisions, and short of the confidence wanted.
    REVIEWED = "reviewed"
    # One of many true answers:
    ACCEPTED = "accepted"
    REJECTED = "rejected"


@dataclass(slots=True)
class Tally:
    """The counted support for one interpretation."""

    annotations: int = 0
    agreements: int = 0
    disagreements: int = 0
    score: float = 0.0
    probability: float = 0.0
    state: str = ""  # Set where an item has many true answers.


@dataclass(frozen=True, slots=True)
class Need:
    """How many more decisions may be asked for right now."""

    annotations: int = 0
    validations: Mapping[str, int] = field(default_factory=dict)
    # Worth having instead, from a player who cannot be asked for the above: the interpretations to validate,
    # and None for an annotation. A live player can be asked for either, a recorded one cannot.
    second_best: Collection[str | None] = field(default=(), compare=False)

    def __bool__(self) -> bool:
        return bool(self.annotations or self.validations)


class Outcome(NamedTuple):
    answers: tuple[str, ...]  # Several for a tie, or for an item with many true answers.
    confidence: float
    state: State
    tallies: dict[str, Tally]
    decisions: int  # Counted ones.
    need: Need
    priority: float = 0.0  # How much an expert's review would add.
