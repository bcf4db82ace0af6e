"""The `default` model: logistic regression and extremely randomised trees, averaged, then calibrated.

One such pair is trained for each of five folds. Their predictions for the held-out folds give the calibration,
the threshold and the precision that staff are promised. A new tag gets the mean of all five.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.preprocessing import StandardScaler

from reputation.usefulness.features import History, fixed_features
from reputation.usefulness.folds import folds_of
from reputation.usefulness.index import USEFUL, Array, Columns, Index

TREES = 40  # For each fold.
TREE_SAMPLE = 4000  # Rows for each tree, at most, so that a large project trains in linear time.
PENALTY = 0.05  # The regression's C.
CLIP = 4  # Standard deviations, so that one odd tag cannot swing the regression.


class Features:
    """A collection's features, computed once for any number of models."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.fixed = fixed_features(index)
        self._history = History(index)
        self._matrix = np.column_stack([_squash(values) for values in self.fixed.values()])

    def history(self, known: Array) -> Columns:
        """The features that come from verdicts, using only those of the `known` rows."""
        mask = np.zeros(len(self.index), bool)
        mask[known] = True
        return self._history.features(self.index.verdict, mask)

    def matrix(self, rows: Array, history: Columns) -> Array:
        return np.column_stack(
            [self._matrix[rows], *(values[rows].astype(np.float32) for values in history.values())]
        )


def _squash(values: Array) -> Array:
    return np.asarray(np.sign(values) * np.log1p(np.abs(values)), np.float32)


class Blend:
    """The two learners, trained on the same rows."""

    def __init__(self, x: Array, useful: Array, seed: int) -> None:
        self.scaler = StandardScaler().fit(x)
        self.regression = LogisticRegression(C=PENALTY, max_iter=500).fit(self._scaled(x), useful)
        sampled = len(x) > TREE_SAMPLE
        self.forest = ExtraTreesClassifier(
            TREES,
            min_samples_leaf=3,
            max_features=0.3,
            bootstrap=sampled,
            max_samples=TREE_SAMPLE if sampled else None,
            random_state=seed,
        ).fit(x, useful)

    def _scaled(self, x: Array) -> Array:
        return np.asarray(self.scaler.transform(x).clip(-CLIP, CLIP))

    def score(self, x: Array) -> Array:
        linear = self.regression.predict_proba(self._scaled(x))[:, 1]
        return np.asarray((linear + self.forest.predict_proba(x)[:, 1]) / 2)

    def contributions(self, x: Array, groups: Array) -> Array:
        """How far each group of features moved each row's score from that of an average tag.

        `groups` has a row for each feature, with a 1 in the column of its group. In the regression a feature
        adds its weight times its value; in a tree, the change at each split on it along the row's path.
        """
        odds = self._scaled(x) @ (self.regression.coef_.T * groups)
        base, moved = self.regression.intercept_[0], odds.sum(axis=1)
        moved = np.where(np.abs(moved) < 1e-6, 1e-6, moved)
        linear = odds * ((expit(base + moved) - expit(base)) / moved)[:, None]
        paths = np.zeros(linear.shape, np.float32)
        for tree in self.forest.estimators_:
            nodes = tree.tree_
            value, reached = nodes.value[:, 0, 1], np.zeros((nodes.node_count, groups.shape[1]), np.float32)
            level = np.array([0])
            while len(level := level[nodes.children_left[level] >= 0]):
                children = nodes.children_left[level], nodes.children_right[level]
                for child in children:
                    change = value[child] - value[level]
                    reached[child] = reached[level] + groups[nodes.feature[level]] * change[:, None]
                level = np.concatenate(children)
            paths += reached[tree.apply(x, check_input=False)]
        return np.asarray((linear + paths / TREES) / 2)


@dataclass(frozen=True)
class Member:
    blend: Blend
    held_out: Array  # Rows.
    history: Columns  # From the rows that it was trained on.


class Model:
    """Trained on the verdicts of `rows`, and blind to all others."""

    def __init__(self, features: Features, rows: Array, seed: int = 0) -> None:
        self.features, self.rows = features, rows
        self.useful = features.index.verdict[rows] == USEFUL
        self.history = features.history(rows)
        self.members: list[Member] = []
        fold, scores = folds_of(features.index, rows, self.useful, seed), np.empty(len(rows))
        for k in np.unique(fold):
            # A training row's history leaves out its own fold too, or it would hold the row's own verdict.
            others = [j for j in np.unique(fold) if j != k]
            x = [
                features.matrix(rows[fold == j], features.history(rows[(fold != k) & (fold != j)]))
                for j in others
            ]
            blend = Blend(
                np.vstack(x), np.concatenate([self.useful[fold == j] for j in others]), seed + int(k)
            )
            member = Member(blend, rows[fold == k], features.history(rows[fold != k]))
            scores[fold == k] = blend.score(features.matrix(member.held_out, member.history))
            self.members.append(member)
        self._slope, self._shift = _platt(_log_odds(scores), self.useful)
        self.out_of_fold = self._calibrated(scores)  # For `rows`.
        self.threshold = _threshold(self.out_of_fold, self.useful)  # Below it, a tag is called not useful.

    def _calibrated(self, scores: Array) -> Array:
        return np.asarray(expit(self._slope * _log_odds(scores) + self._shift))

    def probability(self, rows: Array) -> Array:
        """That each of these rows, which the model was not trained on, is useful."""
        x = self.features.matrix(rows, self.history)
        return self._calibrated(np.mean([member.blend.score(x) for member in self.members], axis=0))


def _log_odds(scores: Array) -> Array:
    return np.asarray(logit(scores.clip(1e-3, 1 - 1e-3)))


def _platt(odds: Array, useful: Array) -> tuple[float, float]:
    """Platt's (1999) sigmoid with his softened targets. The slope stays positive: noise must not reverse a ranking."""
    good, bad = useful.sum(), (~useful).sum()
    target = np.where(useful, (good + 1) / (good + 2), 1 / (bad + 2))

    def loss(line: Array) -> float:
        z = line[0] * odds + line[1]
        return float(np.mean(np.logaddexp(0, z) - target * z))

    slope, shift = minimize(loss, [1.0, 0.0], bounds=[(0.1, None), (None, None)]).x
    return float(slope), float(shift)


def _threshold(probability: Array, useful: Array) -> float:
    """With calibrated probabilities, F1 peaks at a threshold of half its best value (Lipton et al. 2014).

    That is steadier than the threshold at which a small sample happens to peak. It is held to the base rate,
    or a weak model would call every tag bad.
    """
    precision, recall, _ = precision_recall_curve(~useful, 1 - probability)
    half_f1 = np.max(precision * recall / np.maximum(precision + recall, 1e-12))
    return float(min(1 - half_f1, useful.mean()))
