"""A stream of items packed into arrays: about 12 bytes a decision."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from sys import maxsize
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotation.kinds.base import Cue, Kind
from validation.evidence import Evidence
from validation.policy import Policy
from validation.reliability import terms
from validation.scoring import counted

Integers = NDArray[np.integer[Any]]

ANNOTATION, AGREEMENT, DISAGREEMENT = -1, 0, 1
NO_CUE = -1


@dataclass
class Observations:
    """Numbers index the lists of names. Interpretations are in item order, and every item has one."""

    players: Sequence[int]
    ratings: NDArray[np.float64]  # Each player's latest, or NaN.
    classes: Sequence[str]
    # By decision:
    player: Integers
    interpretation: Integers
    mode: Integers
    # By interpretation:
    item: Integers
    answer_class: Integers
    cue: Integers
    cue_size: Integers
    # By item:
    prior: Integers
    # By feature of an item:
    feature: Integers
    feature_item: Integers
    priors: Sequence[tuple[tuple[str, float], ...]] = ((),)
    features: Sequence[str] = (terms.EVERY_ITEM,)
    cues: list[Cue] = field(default_factory=list)
    latest: float | None = None
    decisions: int = 0


def _numbering() -> defaultdict[Hashable | Any, int]:
    return defaultdict(count().__next__)


def observe(items: Iterable[Evidence], policy: Policy, kind: Kind, labels: Sequence[str]) -> Observations:
    # Decisions past the quota settle no item, but they still say how good their players are.
    unlimited = replace(policy, quota=maxsize, validations=maxsize)
    players, classes, priors, features, cues = (_numbering() for _ in range(5))
    for name in kind.classes(labels):
        classes[name]
    player, interpretation, mode, item, answer_class, cue, cue_size, prior, feature, feature_item = (
        columns
    ) = [array("i") for _ in range(10)]
    ratings: dict[int, tuple[float, float]] = {}
    latest, decisions = -np.inf, 0
    for evidence in items:
        decisions += len(evidence.decisions)
        said = terms.heard(counted(evidence.decisions, unlimited, kind))
        if not said:
            continue
        answers = dict.fromkeys([each.answer for each in said], 0)
        for answer in answers:
            answers[answer] = len(item)
            item.append(len(prior))
            answer_class.append(classes[kind.answer_class(answer)])
            found = terms.cue_of(answer, evidence.prior, kind)
            cue.append(cues[found[:-1]] if found else NO_CUE)
            cue_size.append(found.size if found else 1)
        for name in terms.features_of(evidence.prior):
            feature.append(features[name])
            feature_item.append(len(prior))
        prior.append(priors[tuple(evidence.prior.classes.items())])
        for who, answer, validation, agree, _, rating, at, _, _, _ in said:
            player.append(players[who])
            interpretation.append(answers[answer])
            mode.append(ANNOTATION if not validation else AGREEMENT if agree else DISAGREEMENT)
            if at is not None and at > latest:
                latest = at
            if rating is not None and (who not in ratings or (at or 0, rating) > ratings[who]):
                ratings[who] = (at or 0, rating)
    return Observations(
        list(players),
        np.array([ratings[who][1] if who in ratings else np.nan for who in players]),
        list(classes),
        *(np.frombuffer(column, dtype=np.intc) for column in columns),
        priors=list(priors),
        features=list(features),
        cues=[Cue(*each) for each in cues],
        latest=None if latest == -np.inf else latest,
        decisions=decisions,
    )
