"""The test for each pair of variable types (section 5.1)."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from scipy import stats

from reputation.questionnaire import Scale
from reputation.usefulness.index import Array
from reputation.usefulness.paper.variables import Variable

SIGNIFICANT = 0.01
KEY = (
    "B: point-biserial r. W: Wilcoxon rank sum. C: chi-squared. K: Kendall's τ. P: Pearson's r. "
    "F: Fisher's exact test, whose score is an odds ratio, so 1 means no relation. "
    "For a nominal feature, B and P are the multiple correlation with its categories. "
    f"* is p < {SIGNIFICANT}."
)


@dataclass(frozen=True)
class Correlation:
    score: float
    p: float
    test: str

    def __str__(self) -> str:
        return f"{self.score:z.2f}{'*' * (self.p < SIGNIFICANT)} ({self.test})".replace("inf", "∞")


def correlate(feature: Variable, value: Variable) -> Correlation | None:
    """Over the rows that have the feature. `value` is dichotomous or interval. None if either never varies."""
    feature, value = feature.at(feature.present), value.at(feature.present)
    if len(value.values) < 3 or not (feature.usable and value.usable):
        return None
    x, y = feature.values, value.values
    (score, p), test = (_with_dichotomous if value.scale == Scale.DICHOTOMOUS else _with_interval)(
        feature.scale, x, y
    )
    return Correlation(float(score), float(p), test)


def _with_dichotomous(scale: Scale, x: Array, y: Array) -> tuple[tuple[float, float], str]:
    if scale == Scale.INTERVAL:
        return stats.pointbiserialr(y, x), "B"
    if scale == Scale.ORDINAL:
        # Mann–Whitney is the rank-sum test with a correction for ties, of which a few choices make many.
        return (stats.pointbiserialr(y, x).statistic, stats.mannwhitneyu(x[y == 1], x[y == 0]).pvalue), "W+B"
    counts = stats.contingency.crosstab(x, y).count
    if scale == Scale.DICHOTOMOUS:
        return stats.fisher_exact(counts), "F"
    return (sqrt(_explained(x, y)), stats.chi2_contingency(counts).pvalue), "C+B"


def _with_interval(scale: Scale, x: Array, y: Array) -> tuple[tuple[float, float], str]:
    if scale == Scale.ORDINAL:
        return stats.kendalltau(x, y), "K"
    if scale != Scale.NOMINAL:
        return stats.pearsonr(x, y), "B" if scale == Scale.DICHOTOMOUS else "P"
    share, between, within = _explained(x, y), len(np.unique(x)) - 1, len(x) - len(np.unique(x))
    # The F-test of a one-way analysis of variance, written for the share that it explains.
    return (sqrt(share), stats.beta.sf(share, between / 2, within / 2) if within else 1.0), "P"


def _explained(categories: Array, y: Array) -> float:
    """The share of y's variance that lies between categories. Their numbering, being arbitrary, plays no part."""
    group = np.unique(categories, return_inverse=True)[1]
    return float(np.var((np.bincount(group, y) / np.bincount(group))[group]) / np.var(y))
