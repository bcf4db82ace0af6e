"""Players' skills from counts, each shrunk toward the player's overall ability and that toward the crowd."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# What is assumed of a crowd that nobody has seen yet.
ACCURACY = 0.75
PRECISION = 0.8
VOTE_ACCURACY = 0.7
TYPICAL_RATING = 0.75
RATING_SLOPE = 0.5  # A rating comes from a few training items, so only part of it carries over.

# How many decisions each level of the prior is worth.
CROWD_WEIGHT = 30.0
ABILITY_WEIGHT = 8.0
HABIT_WEIGHT = 3.0
ROW_WEIGHT = 10.0
LOUDEST = 100.0  # No player counts for more decisions than this in the crowd's average.


class Skills(NamedTuple):
    """Counts or probabilities, with the player on the first axis. Being right is the diagonal."""

    confusion: Floats  # [player, true class, class given]
    precision: Floats  # [player, 1, (the very answer, another of the right class)]
    votes: Floats  # [player, (true, false interpretation), (agrees, disagrees)]


def assumed(classes: int) -> Skills:
    wrong = (1 - ACCURACY) / max(classes - 1, 1)
    confusion = np.where(np.eye(classes, dtype=bool), ACCURACY, wrong)
    votes = np.where(np.eye(2, dtype=bool), VOTE_ACCURACY, 1 - VOTE_ACCURACY)
    return Skills(normalised(confusion)[None], np.array([[[PRECISION, 1 - PRECISION]]]), votes[None])


def normalised(counts: Floats) -> Floats:
    return np.asarray(counts / np.einsum("...i->...", counts)[..., None])


def rating_odds(ratings: Floats) -> Floats:
    """The factor that a rating in percent puts on the odds of being right; 1 where it is NaN."""
    share = 0.05 + 0.9 * np.clip(ratings / 100, 0, 1)
    odds = _odds(share) / _odds(np.array(0.05 + 0.9 * TYPICAL_RATING))
    return np.nan_to_num(odds**RATING_SLOPE, nan=1.0)


def tilted(crowd: Skills, odds: Floats) -> Skills:
    """The crowd's skills with the odds of being right multiplied by each player's factor."""
    boost = odds[:, None, None] - 1
    return Skills(*(normalised(table * (1 + boost * np.eye(*table.shape[1:]))) for table in crowd))


def crowd_skills(counts: Skills) -> Skills:
    decisions = np.einsum("jco->j", counts.confusion) + np.einsum("jco->j", counts.votes)
    voice = 1 / (1 + decisions / LOUDEST)
    start = assumed(counts.confusion.shape[1])
    return Skills(
        *(
            normalised(np.einsum("j,jco->co", voice, seen) + CROWD_WEIGHT * table)
            for seen, table in zip(counts, start, strict=True)
        )
    )


def player_skills(counts: Skills, crowd: Skills, rated: Floats, gold: Floats) -> Skills:
    """Posterior means. `rated` is `rating_odds`, and `gold` is [player, (right, total)]."""
    right, total = gold.T.copy()
    expected = ACCURACY * (total + 1)
    for seen, table in zip(counts, crowd, strict=True):
        rows = np.einsum("jco->jc", seen)
        right += np.einsum("jco,co->j", seen, np.eye(*table.shape[1:]))
        total += np.einsum("jc->j", rows)
        expected += rows @ table[0].diagonal()
    usual = _odds(expected / (total + 1))  # Of an average player, on the items that this one was given.
    before = usual * rated / (1 + usual * rated)
    ability = _odds((right + ABILITY_WEIGHT * before) / (total + ABILITY_WEIGHT)) / usual
    means = tilted(crowd, ability)
    means = means._replace(confusion=_with_habits(means.confusion, counts.confusion))
    return Skills(*(normalised(seen + ROW_WEIGHT * mean) for seen, mean in zip(counts, means, strict=True)))


def _with_habits(confusion: Floats, counts: Floats) -> Floats:
    """A player who errs toward one class does so whatever the truth is, so their rows share that habit."""
    wrong = 1 - np.eye(counts.shape[1])
    seen = np.einsum("jco,co->jo", counts, wrong)
    expected = np.einsum("jc,jco->jo", np.einsum("jco->jc", counts), confusion * wrong)
    habit = (seen + HABIT_WEIGHT) / (expected + HABIT_WEIGHT)
    return normalised(confusion * (1 + wrong * (habit[:, None, :] - 1)))


def _odds(probability: Floats) -> Floats:
    return probability / (1 - probability)
