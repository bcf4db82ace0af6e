"""Folds that keep an artwork's tags together, and whether there are enough reviews for them."""

import numpy as np

from reputation.usefulness.index import BAD, USEFUL, Array, Index
from reputation.usefulness.records import NotEnoughData

FOLDS = 5
MIN_REVIEWS, MIN_PER_CLASS = 20, FOLDS


def shortage(verdicts: Array) -> str:
    """Why nothing can be learned from these verdicts, or nothing."""
    useful, bad = int((verdicts == USEFUL).sum()), int((verdicts == BAD).sum())
    if useful + bad >= MIN_REVIEWS and min(useful, bad) >= MIN_PER_CLASS:
        return ""
    return (
        f"Too few reviews: {useful} tags are reviewed as useful and {bad} as not useful. "
        f"A model needs {MIN_REVIEWS} reviewed tags, with at least {MIN_PER_CLASS} of each verdict."
    )


def require_reviews(verdicts: Array) -> None:
    if reason := shortage(verdicts):
        raise NotEnoughData(reason)


def grouping(index: Index, rows: Array, useful: Array) -> tuple[str, Array]:
    """By artwork where each verdict is spread over enough of them, else by tag, else not at all."""
    variant = index.word_numbers("key")[rows]
    by_artwork = np.where(index.placed[rows], index.artwork[rows], len(index.artworks) + variant)
    options = {"artwork": by_artwork, "tag": variant} if index.placed[rows].any() else {"tag": variant}
    for name, groups in options.items():
        if min(len(np.unique(groups[useful])), len(np.unique(groups[~useful]))) >= FOLDS:
            return name, groups
    return "(artwork, tag)", np.arange(len(rows))


def deal(groups: Array, useful: Array, seed: int) -> Array:
    """Each row's fold. Groups are shuffled and dealt like cards, so that every fold gets both verdicts."""
    group = np.unique(groups, return_inverse=True)[1]
    bad, good = np.bincount(group, ~useful), np.bincount(group, useful)
    # Only bad, then mixed, then only useful: the groups that hold either verdict are dealt in one run.
    order = np.lexsort((np.random.default_rng(seed).random(len(bad)), -bad, good > 0))
    fold = np.empty(len(order), np.int64)
    fold[order] = np.arange(len(order)) % FOLDS
    return fold[group]


def folds_of(index: Index, rows: Array, useful: Array, seed: int) -> Array:
    return deal(grouping(index, rows, useful)[1], useful, seed)
