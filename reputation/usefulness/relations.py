"""How a tag relates to its artwork's other tags and to the catalogue.

Each tag is a sparse vector, and is compared with the sum of its neighbours' vectors. So the work grows with
the number of tags, not with the number of pairs of them.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from reputation.lexicon.frequencies import ENGLISH, words_of
from reputation.lexicon.variants import singular
from reputation.lexicon.wordnet import WordNet
from reputation.usefulness.index import Array, Columns, Index, combined, numbered, total_by
from reputation.usefulness.records import Artwork

SENSE_WEIGHTS = (1.0, 0.5, 0.25)
STEP = 0.8  # How much of a sense's weight is left after each step up the hierarchy.
MAX_CATALOGUE_WORDS = 500

Bag = Mapping[Hashable, float]


class _Space:
    """Turns bags of things into the rows of matrices that share their columns."""

    def __init__(self) -> None:
        self._columns: dict[Hashable, int] = {}

    def matrices(self, *lists: Iterable[Bag]) -> list[csr_array]:
        parts = []
        for bags in lists:
            values: list[float] = []
            columns: list[int] = []
            starts = [0]
            for bag in bags:
                values += bag.values()
                columns += [self._columns.setdefault(each, len(self._columns)) for each in bag]
                starts.append(len(values))
            parts.append(
                (np.array(values, np.float32), np.array(columns, np.int32), np.array(starts, np.int32))
            )
        return [csr_array(part, shape=(len(part[2]) - 1, len(self._columns) or 1)) for part in parts]


def _dot(rows: csr_array, profiles: csr_array, artwork: Array) -> Array:
    """Each row times its artwork's profile, without making a copy of the profile for each row."""
    if not rows.nnz:
        return np.zeros(len(artwork))
    profiles.sum_duplicates()  # Sorts the columns, which the look-up needs to be quick.
    entries = rows.tocoo()
    return np.bincount(entries.row, entries.data * profiles[artwork[entries.row], entries.col], len(artwork))


def _with_others(index: Index, own: csr_array, theirs: csr_array, weights: Array) -> Array:
    """The weighted mean, over the artwork's other tags, of this tag's `own` vector times their `theirs`."""
    by_artwork = csr_array(
        (weights, (index.artwork, index.tag)), shape=(len(index.artworks), len(index.tags))
    )
    with_itself = own.multiply(theirs).sum(axis=1)[index.tag] * weights
    others = total_by(index.artwork, weights) - weights
    # Rounding clears what is left of a tag's product with itself.
    overlap = (_dot(own[index.tag], by_artwork @ theirs, index.artwork) - with_itself).round(4)
    return np.asarray(overlap / np.maximum(others, 1))


def _climb(senses: Sequence[int], wordnet: WordNet, step: float, most: int = 99) -> dict[Hashable, float]:
    bag: dict[Hashable, float] = {}
    for sense, weight in zip(senses, SENSE_WEIGHTS, strict=False):
        for ancestor, steps in wordnet.ancestors(sense).items():
            if steps <= most and ancestor not in bag:
                bag[ancestor] = weight * step**steps
    return bag


def to_other_tags(index: Index, support: Array) -> Columns:
    wordnet = index.wordnet
    meaning, distinct = numbered(word.senses for word in index.words)
    itself, above, near, kin, wholes = (
        matrix[meaning]
        for matrix in _Space().matrices(
            (_climb(senses, wordnet, 1, most=0) for senses in distinct),
            (_climb(senses, wordnet, 1) for senses in distinct),
            (_climb(senses, wordnet, STEP) for senses in distinct),
            (_climb(senses, wordnet, 1, most=2) for senses in distinct),
            ({whole: 1 for n in senses for whole in wordnet.sense(n).wholes} for senses in distinct),
        )
    )
    near, kin = normalize(near), normalize(kin)
    (words,) = _Space().matrices(dict.fromkeys((*word.words, word.head), 1) for word in index.words)
    words = normalize(words)
    leading = np.zeros(len(index))
    order = np.lexsort((-support, index.artwork))
    leading[order[np.unique(index.artwork[order], return_index=True)[1]]] = 1
    others = np.maximum(total_by(index.artwork, support) - support, 1)
    columns = {
        "synonyms": _with_others(index, itself, itself, support),
        "broader": _with_others(index, above, itself, support),
        "narrower": _with_others(index, itself, above, support),
        "kin": _with_others(index, kin, kin, support),
        "parts": _with_others(index, wholes, above, support) + _with_others(index, above, wholes, support),
        "similarity": _with_others(index, near, near, support),
        "like_leader": _with_others(index, near, near, leading) + leading,
        "shared_words": _with_others(index, words, words, support),
        "same_topic": (total_by(combined(index.artwork, index.word_numbers("topic")), support) - support)
        / others,
    }
    columns["compatible"] = columns["broader"] + columns["narrower"] - columns["synonyms"]
    return {name: values * index.placed for name, values in columns.items()}


def to_catalogue(index: Index) -> Columns:
    wordnet, english = index.wordnet, index.language == ENGLISH
    lemma = cache(lambda word: singular(word, wordnet) if english else word)
    senses = cache(lambda word: _climb(wordnet.offsets(word)[:1] if english else (), wordnet, 1, most=3))
    artworks = [index.collection.artworks.get(key, Artwork()) for key in index.artworks]
    titles = [{lemma(word): 1 for word in words_of(each.title)} for each in artworks]
    texts = [
        {lemma(word): 1 for word in words_of(f"{each.topic} {each.text}")[:MAX_CATALOGUE_WORDS]}
        for each in artworks
    ]
    words, title, text = _Space().matrices(
        ({lemma(each): 1 / len(word.words) for each in word.words} for word in index.words), titles, texts
    )
    kinds, titled = _Space().matrices(
        (_climb(word.senses[:1], wordnet, 1, most=1) for word in index.words),
        ({n: 1 for word in each for n in senses(word)} for each in titles),
    )
    return {
        "in_title": _dot(words[index.tag], title, index.artwork),
        "in_catalogue": _dot(words[index.tag], text, index.artwork),
        "near_title": _dot(kinds[index.tag], titled, index.artwork),
    }
