"""The paper's learners (section 5.1), set as WEKA's SMO and SMOreg are by default: a linear kernel and C = 1."""

from collections.abc import Sequence

import numpy as np
from sklearn.svm import SVC, SVR

from reputation.questionnaire import Scale
from reputation.usefulness.index import Array
from reputation.usefulness.paper.variables import Variable

PER_CLASS = 1000
MAX_REGRESSION_SAMPLE = 2000  # Annotators. Training time grows with the square of it.


def balanced_sample(rows: Array, useful: Array, rng: np.random.Generator) -> Array:
    """1,000 rows of each class, or as many as the smaller class has."""
    classes = rows[useful[rows]], rows[~useful[rows]]
    size = min(PER_CLASS, *map(len, classes))
    return np.concatenate([rng.choice(each, size, replace=False) for each in classes])


def columns_of(variable: Variable, train: Array) -> Array:
    """Scaled to [0, 1], or one column for each category. A gap takes the training rows' mean or mode."""
    known = variable.values[train][variable.present[train]]
    levels, counts = np.unique(known, return_counts=True)
    if len(levels) < 2:
        return np.empty((len(variable.values), 0))
    numeric = variable.scale in (Scale.ORDINAL, Scale.INTERVAL)
    values = np.where(variable.present, variable.values, known.mean() if numeric else levels[counts.argmax()])
    if variable.scale == Scale.NOMINAL:
        return np.asarray(values[:, None] == levels, float)
    return np.asarray((values[:, None] - levels[0]) / (levels[-1] - levels[0]))


def _design(variables: Sequence[Variable], train: Array, test: Array) -> tuple[Array, Array]:
    rows = np.concatenate([train, test])
    x = np.hstack(
        [np.empty((len(rows), 0)), *(columns_of(each.at(rows), np.arange(len(train))) for each in variables)]
    )
    return x[: len(train)], x[len(train) :]


def svm_margins(variables: Sequence[Variable], useful: Array, train: Array, test: Array) -> Array:
    """Each test row's signed distance from the boundary; useful from 0 up. All 0 if no feature varies."""
    known, unknown = _design(variables, train, test)
    if not known.shape[1]:
        return np.zeros(len(test))
    svm = SVC(kernel="linear", C=1).fit(known, useful[train])
    return np.asarray(unknown @ svm.coef_[0] + svm.intercept_[0])


def svr_estimates(variables: Sequence[Variable], target: Array, train: Array, test: Array) -> Array:
    known, unknown = _design(variables, train, test)
    low, span = target[train].min(), np.ptp(target[train])
    if not (known.shape[1] and span):
        return np.full(len(test), np.median(target[train]))
    svr = SVR(kernel="linear", C=1, epsilon=0.001).fit(known, (target[train] - low) / span)
    return np.asarray(low + span * (unknown @ svr.coef_[0] + svr.intercept_[0]))
