"""What a fit leaves behind, and all that judging one item needs."""

import io
import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np

from validation.reliability.skills import Floats, Skills, assumed, normalised, rating_odds, tilted
from validation.reliability.terms import MAX_DISCOUNT, OTHER

MAX_CACHED = 20_000
MAX_CLASSES = 16

FORMAT = (
    1  # Of the stored form. Databases, backups and bundles hold it, so every release must read older ones.
)


class Player(NamedTuple):
    """One player's log-likelihoods as plain floats, which are faster than arrays at this size."""

    given: list[list[float]]  # [class given][true class]
    exact: float
    inexact: float
    votes: tuple[float, float]  # The log-odds that a disagreement and an agreement add.
    checked: float  # Decisions that could be compared with gold or with another player.


@dataclass(frozen=True, eq=False)
class Parameters:
    classes: tuple[str, ...]
    crowd: Skills  # Of one average player.
    skills: Skills
    players: Mapping[int, int] = field(default_factory=dict)  # To the row in `skills`.
    accuracy: Floats = field(default_factory=lambda: np.zeros(0))
    checked: Floats = field(default_factory=lambda: np.zeros(0))
    voice: Floats = field(default_factory=lambda: np.zeros(0))  # Below 1 for a member of a clique.
    features: Mapping[str, list[float]] = field(default_factory=dict)  # Log-weights on the class prior.
    cues: Mapping[str, float] = field(default_factory=dict)  # Log-odds that an answer is exact.
    contexts: Mapping[str, list[list[float]]] = field(default_factory=dict)  # Factors on confusion tables.
    rare: Collection[str] = ()  # The labels of the class OTHER.
    discount: float = MAX_DISCOUNT  # See `terms.independence`.
    latest: float | None = None  # The time of the last decision that the fit saw.
    decisions: int = 0  # How many it was given, counted or not.

    def reliability(self, player: int) -> float | None:
        """The chance that the player's next decision is right, or None if the fit has not seen them."""
        row = self.players.get(player)
        return None if row is None else float(self.accuracy[row])

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.classes)}

    @cached_property
    def average(self) -> tuple[list[list[float]], float, float, float]:
        """The crowd's confusion table, its precision, and P(agrees) with a true and a false answer."""
        confusion, precision, votes = (table[0].tolist() for table in self.crowd)
        return confusion, precision[0][0], votes[0][0], votes[1][0]

    @cached_property
    def _cache(self) -> dict[tuple[int | None, int | None, str], Player]:
        return {}

    def player(self, player: int, rating: float | None, context: str = "") -> Player:
        row = self.players.get(player)
        key = (row, None if row is not None or rating is None else round(rating), context)
        if (found := self._cache.get(key)) is None:
            if len(self._cache) >= MAX_CACHED:
                self._cache.clear()
            found = self._cache[key] = self._unpacked(*key)
        return found

    def _unpacked(self, row: int | None, rating: int | None, context: str) -> Player:
        if row is None:
            skills, checked, voice = (
                tilted(self.crowd, rating_odds(np.array([rating], dtype=float))),
                0.0,
                1.0,
            )
        else:
            skills, checked, voice = self.skills, float(self.checked[row]), float(self.voice[row])
        confusion, precision, votes = (table[row or 0] for table in skills)
        confusion = normalised(confusion * self.contexts.get(context, 1.0))
        confusion, precision, votes = (voice * np.log(table) for table in (confusion, precision, votes))
        agree, disagree = (votes[0] - votes[1]).tolist()
        exact, inexact = precision[0].tolist()
        return Player(confusion.T.tolist(), exact, inexact, (disagree, agree), checked)

    def to_bytes(self) -> bytes:
        plain = {
            name: getattr(self, name)
            for name in ("features", "cues", "contexts", "discount", "latest", "decisions")
        }
        text = json.dumps([self.classes, list(self.players.items()), sorted(self.rare), plain])
        buffer = io.BytesIO()
        arrays = (*self.crowd, *self.skills, self.accuracy, self.checked, self.voice)
        np.savez(buffer, *arrays, format=np.array(FORMAT), text=np.frombuffer(text.encode(), dtype=np.uint8))
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes | memoryview) -> Self:
        with np.load(io.BytesIO(stored), allow_pickle=False) as file:
            if file["format"] != FORMAT:
                raise ValueError("These model parameters were stored by a later version of crowdgame.")
            classes, players, rare, plain = json.loads(file["text"].tobytes())
            *tables, accuracy, checked, voice = (file[f"arr_{n}"] for n in range(len(file) - 2))
        rows = dict(players)
        crowd, skills = Skills(*tables[:3]), Skills(*tables[3:])
        return cls(
            tuple(classes), crowd, skills, rows, accuracy, checked, voice, rare=frozenset(rare), **plain
        )


@lru_cache(maxsize=64)
def unfitted(classes: tuple[str, ...]) -> Parameters:
    """The assumptions alone, under which every player is a stranger."""
    names, rare = split_classes(classes)
    start = assumed(len(names))
    return Parameters(names, start, start, rare=frozenset(rare))


def split_classes(classes: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A table per player grows with the square of the classes, so the last of a long list share one."""
    if len(classes) <= MAX_CLASSES:
        return classes or (OTHER,), ()
    return (*classes[: MAX_CLASSES - 1], OTHER), classes[MAX_CLASSES - 1 :]
