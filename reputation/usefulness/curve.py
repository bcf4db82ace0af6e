"""How fast the review queue finds the bad tags, simulated on the tags that already have a verdict."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from reputation.usefulness.folds import require_reviews, shortage
from reputation.usefulness.index import BAD, UNREVIEWED, Index
from reputation.usefulness.model import Features, Model
from reputation.usefulness.prediction import review_priority
from reputation.usefulness.records import Collection

MAX_TAGS = 5000  # A larger project is sampled, since each step trains a model.


@dataclass(frozen=True)
class Point:
    """Shares, from 0 to 1."""

    reviewed: float
    queue: float  # Of the bad tags, found in the queue's order.
    random: float  # What random order finds on average.


def review_curve(collection: Collection, folder: Path, steps: int = 20, seed: int = 0) -> list[Point]:
    """Start with no verdicts, review at random until a model can be trained, and retrain after each step.

    Raises `NotEnoughData`.
    """
    index = Index(collection, folder)
    require_reviews(index.verdict)
    features, variant = Features(index), index.word_numbers("key")
    queue = np.random.default_rng(seed).permutation(np.flatnonzero(index.verdict != UNREVIEWED))[:MAX_TAGS]
    bad, done, points = max(int((index.verdict[queue] == BAD).sum()), 1), 0, [Point(0.0, 0.0, 0.0)]
    for end in np.unique(np.ceil(np.arange(1, steps + 1) * len(queue) / steps).astype(int)).tolist():
        seen, waiting = queue[:done], queue[done:]
        if end < len(queue) and not shortage(index.verdict[seen]):
            priority = review_priority(Model(features, seen, seed).probability(waiting), variant[waiting])
            queue[done:] = waiting[np.argsort(-priority, kind="stable")]
        done = end
        share = done / len(queue)
        points.append(Point(share, int((index.verdict[queue[:done]] == BAD).sum()) / bad, share))
    return points
