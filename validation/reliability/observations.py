"""A stream of items packed into arrays: about 12 bytes a decision."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from sys import maxsize
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotation.kinds.base import Kind
from validation.evidence import Evidence
from validation.policy import Policy
from validation.reliability import terms
from validation.reliability.skills import Floats
from validation.scoring import counted

Integers = NDArray[np.integer[Any]]

ANNOTATION, AGREEMENT, DISAGREEMENT = -1, 0, 1


@dataclass
class Features:
    """Which named features each row has."""

    rows: "array[int]" = field(default_factory=lambda: array("i"))
    numbers: "array[int]" = field(default_factory=lambda: array("i"))
    names: defaultdict[str, int] = field(default_factory=lambda: defaultdict(count().__next__))

    def add(self, row: int, names: Sequence[str]) -> None:
        self.rows.extend([row] * len(names))
        self.numbers.extend([self.names[name] for name in names])


@dataclass
class Observations:
    """Numbers index the lists of names. Interpretations are in item order, and every item has one."""

    players: Sequence[int]
    ratings: Floats  # Each player's latest, or NaN.
    classes: Sequence[str]
    # By decision:
    player: Integers
    interpretation: Integers
    mode: Integers
    # By interpretation:
    item: Integers
    answer_class: Integers
    cue: Floats  # The kind's log-odds, or NaN for the only answer of a class.
    # By item:
    prior: Integers
    context: Integers
    priors: Sequence[tuple[tuple[str, float], ...]] = ((),)
    contexts: Sequence[str] = ("",)
    item_features: Features = field(default_factory=Features)
    cue_features: Features = field(default_factory=Features)
    latest: float | None = None
    decisions: int = 0


def _numbering() -> defaultdict[Any, int]:
    return defaultdict(count().__next__)


def observe(items: Iterable[Evidence], policy: Policy, kind: Kind, labels: Sequence[str]) -> Observations:
    # Decisions past the quota settle no item, but they still say how good their players are.
    unlimited = replace(policy, quota=maxsize, validations=maxsize)
    players, priors, contexts = _numbering(), _numbering(), _numbering()
    classes = {name: number for number, name in enumerate(dict.fromkeys(kind.classes(labels)))}
    player, interpretation, mode, item, answer_class, prior, context = (array("i") for _ in range(7))
    cue, item_features, cue_features = array("d"), Features(), Features()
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
            found = terms.cue_of(answer, evidence.prior, kind)
            if found is not None:
                cue_features.add(len(item), found.features)
            cue.append(np.nan if found is None else found.log_odds)
            answer_class.append(classes.setdefault(kind.answer_class(answer), len(classes)))
            item.append(len(prior))
        item_features.add(len(prior), terms.features_of(evidence.prior))
        context.append(contexts[evidence.prior.context])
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
        np.asarray(player),
        np.asarray(interpretation),
        np.asarray(mode),
        np.asarray(item),
        np.asarray(answer_class),
        np.asarray(cue),
        np.asarray(prior),
        np.asarray(context),
        list(priors),
        list(contexts),
        item_features,
        cue_features,
        latest=None if latest == -np.inf else latest,
        decisions=decisions,
    )
