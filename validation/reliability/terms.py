"""The parts of the likelihood that fitting all items and judging one item share."""

from collections.abc import Mapping, Sequence
from math import log
from typing import TypeVar

from annotation.kinds.base import Cue, Kind, Prior
from validation.evidence import Decision
from validation.reliability.skills import Floats
from validation.scoring import Counted

Number = TypeVar("Number", float, Floats)

OTHER = ""  # The class of all the labels too rare for a row of their own.
EVERY_ITEM = ""  # The feature that moves the class prior of the whole project.

MAX_DISCOUNT = 0.3  # So no number of players is worth more than about three independent ones.
ECHO = 0.2  # The chance that a wrong answer repeats an earlier wrong answer of its class.
UNLISTED = 0.001  # The prior of a class that the kind does not mention.


def independence(decisions: Number, discount: float) -> Number:
    """The weight of each decision, after Kish's design effect: an item that misleads one misleads others."""
    return 1 / (1 + discount * decisions)


def cue_of(answer: str, prior: Prior, kind: Kind) -> Cue | None:
    """None for an answer that is the only one of its class."""
    if answer == kind.answer_class(answer):
        return None
    return prior.cue(answer) if prior.cue else Cue()


def heard(counted: Counted) -> list[Decision]:
    """Annotations first. A player's own answer already says what they think of the other answers."""
    answers = {each.player: each for each in counted.annotations}
    for each in counted.prompted:
        answers.setdefault(each.player, each)
    return [*answers.values(), *(each for each in counted.validations if each.player not in answers)]


def features_of(prior: Prior) -> tuple[str, ...]:
    return (prior.group, *prior.features) if prior.group else prior.features


def log_classes(shares: Mapping[str, float], classes: Sequence[str], rare: int) -> list[float]:
    """The kind's own class prior, up to a constant. With none, every label is as likely as any other."""
    if shares:
        return [log(shares.get(name) or UNLISTED) for name in classes]
    return [log(rare) if rare and name == OTHER else 0.0 for name in classes]
