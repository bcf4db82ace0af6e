"""A tagging project as plain records."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

Pair = tuple[Hashable, str]  # (artwork, tag). The artwork is None for tags that came with no artwork id.


class NotEnoughData(ValueError):
    """The message says what the project lacks, in words for its staff."""


class Artwork(NamedTuple):
    title: str = ""
    text: str = ""  # The rest of its catalogue entry.
    topic: str = ""  # Such as its department or classification.


class Tagged(NamedTuple):
    """One annotation."""

    artwork: Hashable
    tag: str
    player: Hashable
    at: datetime | None = None


class Vote(NamedTuple):
    """One validation."""

    artwork: Hashable
    tag: str
    player: Hashable
    agree: bool


class Tagger(NamedTuple):
    anonymous: bool | None = None
    profile: Mapping[str, object] = {}  # By the keys of `reputation.questionnaire.QUESTIONS`.


@dataclass(frozen=True)
class Collection:
    """Tags that differ only in case or spacing are one tag."""

    annotations: Sequence[Tagged]
    verdicts: Mapping[Pair, bool] = field(default_factory=dict)  # True is useful.
    validations: Sequence[Vote] = ()
    artworks: Mapping[Hashable, Artwork] = field(default_factory=dict)
    players: Mapping[Hashable, Tagger] = field(default_factory=dict)
    language: str = "en"


def majority(reviews: Iterable[tuple[Pair, bool]]) -> dict[Pair, bool]:
    """One verdict from several reviews. A tie is useful (section 4)."""
    margins: dict[Pair, int] = {}
    for pair, useful in reviews:
        margins[pair] = margins.get(pair, 0) + (1 if useful else -1)
    return {pair: margin >= 0 for pair, margin in margins.items()}
