"""The default model beside the paper's three annotation SVMs and the trivial baseline, on the same folds."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from reputation.usefulness.folds import FOLDS, deal, grouping, shortage
from reputation.usefulness.index import UNREVIEWED, USEFUL, Index
from reputation.usefulness.model import Features, Model
from reputation.usefulness.paper.learners import balanced_sample, svm_margins
from reputation.usefulness.paper.variables import ANNOTATION_SETS, annotation_variables
from reputation.usefulness.records import Collection
from reputation.usefulness.scores import ModelScore, score
from validation.tables import Table, figure

DEFAULT, BASELINE = "default", "always useful"


@dataclass(frozen=True)
class Comparison:
    scores: Sequence[ModelScore] = ()  # Empty if there are too few reviews.
    note: str = ""

    def as_json(self) -> list[dict[str, Any]]:
        return [asdict(each) for each in self.scores]

    def table(self) -> Table:
        measures = [f"{verdict} {each}" for verdict in ("Useful", "Not useful") for each in ("P", "R", "F1")]
        rows = []
        for each in self.scores:
            classes = (*asdict(each.useful).values(), *asdict(each.not_useful).values())
            rows.append((each.model, *map(figure, (each.auc, each.balanced_accuracy, *classes))))
        return Table("Models compared", ("Model", "AUC", "Balanced accuracy", *measures), rows, self.note)


def compare(collection: Collection, folder: Path, seed: int = 0) -> Comparison:
    """Score each distinct reviewed (artwork, tag) once, by models that saw no verdict from its fold."""
    index = Index(collection, folder)
    if reason := shortage(index.verdict):
        return Comparison(note=reason)
    rows = np.flatnonzero(index.verdict != UNREVIEWED)
    useful, features = index.verdict[rows] == USEFUL, Features(index)
    unit, groups = grouping(index, rows, useful)
    fold, rng = deal(groups, useful, seed), np.random.default_rng(seed)
    first = np.unique(index.row_of, return_index=True)[1][
        rows
    ]  # A tag's time is that of its first annotation.
    variables = {name: each.at(first) for name, each in annotation_variables(index).items()}

    probability, called = np.empty(len(rows)), np.empty(len(rows), bool)
    margins = {name: np.empty(len(rows)) for name in ANNOTATION_SETS}
    for k in np.unique(fold):
        train, test = np.flatnonzero(fold != k), np.flatnonzero(fold == k)
        model = Model(features, rows[train], seed)
        probability[test] = model.probability(rows[test])
        called[test] = probability[test] >= model.threshold
        sample = balanced_sample(train, useful, rng)
        for name, members in ANNOTATION_SETS.items():
            margins[name][test] = svm_margins([variables[each] for each in members], useful, sample, test)

    scores = [
        score(DEFAULT, useful, probability, called),
        *(score(f"SVM {name}", useful, margin, margin >= 0) for name, margin in margins.items()),
        score(BASELINE, useful, np.ones(len(rows)), np.ones(len(rows), bool)),
    ]
    note = f"{len(rows):,} reviewed tags, {(~useful).sum():,} of them not useful, in {FOLDS} folds grouped by {unit}."
    if absent := [name for name, each in variables.items() if not each.usable]:
        note += f" The SVMs lack {', '.join(absent)}, which the data does not hold or which never varies."
    return Comparison(scores, note)
