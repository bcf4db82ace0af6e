"""A collection as arrays, with one row for each distinct (artwork, tag)."""

from collections.abc import Hashable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from annotation.kinds.tagging.kind import normalise
from reputation.lexicon import wordnet
from reputation.lexicon.frequencies import language_of_collection
from reputation.usefulness.records import Collection, Pair, majority
from reputation.usefulness.words import Word, describe

Array = NDArray[Any]
Columns = dict[str, Array]
Key = TypeVar("Key", bound=Hashable)
UNREVIEWED, BAD, USEFUL = -1, 0, 1


def numbered(values: Iterable[Key]) -> tuple[Array, list[Key]]:
    """Each value's number, and the distinct values in the order they first came."""
    numbers: dict[Key, int] = {}
    return np.fromiter((numbers.setdefault(each, len(numbers)) for each in values), np.int64), list(numbers)


def total_by(groups: Array, values: Array | None = None) -> Array:
    """For each row, the sum (or the count) over its group."""
    return np.bincount(groups, values)[groups].astype(float)


def combined(first: Array, second: Array) -> Array:
    """A number for each distinct combination of two numberings."""
    return np.unique(first * (second.max(initial=0) + 1) + second, return_inverse=True)[1]


class Index:
    def __init__(self, collection: Collection, folder: Path) -> None:
        self.collection = collection
        self.wordnet = wordnet.load(folder)
        self._normalise = cache(normalise)
        # By annotation:
        self.row_of, self.pairs = numbered(
            self._pair(each.artwork, each.tag) for each in collection.annotations
        )
        self.player_of, self.players = numbered(each.player for each in collection.annotations)
        # By row:
        self.artwork, self.artworks = numbered(artwork for artwork, _ in self.pairs)
        self.tag, self.tags = numbered(tag for _, tag in self.pairs)
        self.placed = np.array([artwork is not None for artwork, _ in self.pairs], bool)
        verdicts = majority((self._pair(*pair), useful) for pair, useful in collection.verdicts.items())
        self.verdict = np.array([verdicts.get(pair, UNREVIEWED) for pair in self.pairs], np.int64)
        # Each player's first annotation of each row, in the order given. Repeating a tag adds no support.
        self.firsts = np.sort(np.unique(combined(self.row_of, self.player_of), return_index=True)[1])
        self.language = language_of_collection(self.tags, collection.language)
        self.words: list[Word] = [describe(tag, self.language, self.wordnet) for tag in self.tags]  # By tag.

    def __len__(self) -> int:
        return len(self.pairs)

    def _pair(self, artwork: Hashable, tag: str) -> Pair:
        return artwork, self._normalise(tag)

    def word_values(self, field: str) -> Array:
        """A numeric field of `Word`, by row."""
        return np.array([getattr(word, field) for word in self.words], float)[self.tag]

    def word_numbers(self, field: str) -> Array:
        """Rows with equal values in a field of `Word` get equal numbers."""
        return numbered(getattr(word, field) for word in self.words)[0][self.tag]

    def votes(self) -> tuple[Array, Array]:
        """Agreements and disagreements by row. A player's first vote on a tag is the one that counts."""
        rows = {pair: row for row, pair in enumerate(self.pairs)} if self.collection.validations else {}
        first: dict[tuple[int, Hashable], bool] = {}
        for vote in self.collection.validations:
            if (row := rows.get(self._pair(vote.artwork, vote.tag))) is not None:
                first.setdefault((row, vote.player), vote.agree)
        voted, agree = np.array([row for row, _ in first], np.int64), np.array(list(first.values()), bool)
        return np.bincount(voted[agree], minlength=len(self)), np.bincount(voted[~agree], minlength=len(self))
