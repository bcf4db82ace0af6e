"""Algorithm 1: choose features, correlate each with the value, train, and predict. It gives Tables 3 to 6."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple
from pathlib import Path

import numpy as np

from reputation.opinions import Opinion
from reputation.questionnaire import QUESTIONS, Scale
from reputation.usefulness.folds import FOLDS, folds_of, shortage
from reputation.usefulness.index import BAD, UNREVIEWED, USEFUL, Array, Index
from reputation.usefulness.paper.correlation import KEY, correlate
from reputation.usefulness.paper.learners import (
    MAX_REGRESSION_SAMPLE,
    PER_CLASS,
    balanced_sample,
    svm_margins,
    svr_estimates,
)
from reputation.usefulness.paper.selection import select
from reputation.usefulness.paper.variables import (
    ANNOTATION_SETS,
    ANNOTATOR_SETS,
    Variable,
    annotation_variables,
    annotator_variables,
)
from reputation.usefulness.records import Collection
from reputation.usefulness.scores import score
from validation.tables import UNDEFINED, Table, figure

MIN_ANNOTATIONS = 5
MIN_LEFT_TO_TEST = 200  # Of the smaller class, once the paper's training sample is taken.
REGRESSION_FOLDS = 10
LABELS = {question.key: question.label for question in QUESTIONS}

Variables = Mapping[str, Variable]
Splits = Sequence[tuple[Array, Array]]  # (training rows, test rows)
Learner = Callable[[Sequence[Variable], Array, Array, Array], Array]


def paper_tables(collection: Collection, folder: Path, seed: int = 0) -> list[Table]:
    """The annotation features' correlations, then Tables 3, 4, 5 and 6. Each says what the data lacks."""
    index, rng = Index(collection, folder), np.random.default_rng(seed)
    verdict, player = index.verdict[index.row_of], index.player_of
    good, bad = (np.bincount(player[verdict == each], minlength=len(index.players)) for each in (USEFUL, BAD))
    enough = good + bad >= MIN_ANNOTATIONS
    kept, players = np.flatnonzero((verdict != UNREVIEWED) & enough[player]), np.flatnonzero(enough)
    useful = verdict[kept] == USEFUL
    evaluation = Variable(Scale.DICHOTOMOUS, useful.astype(float))
    reputation = Variable(
        Scale.INTERVAL, np.array([Opinion(good[n], bad[n]).expected for n in players], float)
    )
    of_tags = {name: each.at(kept) for name, each in annotation_variables(index).items()}
    profiles = annotator_variables(index)
    of_taggers = {name: each.at(player[kept]) for name, each in profiles.items()}
    of_players = {name: each.at(players) for name, each in profiles.items()}

    basis = f"{len(kept):,} reviewed annotations, by the {len(players):,} annotators with {MIN_ANNOTATIONS} or more."
    splits, how = _splits(index, index.row_of[kept], useful, rng, seed)
    note = f"{basis} {how}"
    return [
        _correlations(
            "Correlation of annotation features (section 5.2)", {"Evaluation": (of_tags, evaluation)}, basis
        ),
        _classification(
            "Table 3: SVM on annotation features", of_tags, ANNOTATION_SETS, evaluation, splits, note
        ),
        _correlations(
            "Table 4: correlation of annotator features",
            {"Evaluation": (of_taggers, evaluation), "Reputation": (of_players, reputation)},
            basis,
        ),
        _classification(
            "Table 5: SVM on annotator features", of_taggers, _sets("F_ml_a"), evaluation, splits, note
        ),
        _regression("Table 6: SVM regression of reputation", of_players, reputation, rng),
    ]


def _sets(selected: str) -> dict[str, tuple[str, ...]]:
    return {name: ANNOTATOR_SETS[name] for name in ("F_man", "F_all", selected)}


def _splits(
    index: Index, rows: Array, useful: Array, rng: np.random.Generator, seed: int
) -> tuple[Splits, str]:
    if reason := shortage(index.verdict[np.unique(rows)]):
        return [], reason
    everything = np.arange(len(rows))
    if min(useful.sum(), (~useful).sum()) >= PER_CLASS + MIN_LEFT_TO_TEST:
        train = balanced_sample(everything, useful, rng)
        how = f"Trained on {PER_CLASS:,} of each class and tested on the rest."
        return [(train, np.setdiff1d(everything, train))], how
    distinct, row = np.unique(rows, return_inverse=True)
    fold = folds_of(index, distinct, index.verdict[distinct] == USEFUL, seed)[row]
    splits = [
        (balanced_sample(everything[fold != k], useful, rng), everything[fold == k]) for k in np.unique(fold)
    ]
    return splits, (
        f"Training on {PER_CLASS:,} of each class would leave too few to test, "
        f"so each of {FOLDS} folds is tested on a balanced sample of the others."
    )


def _lacking(variables: Variables, names: Sequence[str]) -> str:
    absent = [LABELS.get(name, name) for name in dict.fromkeys(names) if not variables[name].usable]
    return f" Not in the data, or never varying: {', '.join(absent)}." if absent else ""


def _correlations(title: str, values: Mapping[str, tuple[Variables, Variable]], basis: str) -> Table:
    variables, evaluation = values["Evaluation"]
    if not evaluation.usable:
        return Table(title, note=f"{basis} Correlations need both useful and not useful ones.")
    rows = [
        (
            LABELS.get(name, name),
            *(str(correlate(each[name], value) or UNDEFINED) for each, value in values.values()),
        )
        for name in variables
    ]
    return Table(title, ("Feature", *values), rows, f"{basis} {KEY}{_lacking(variables, list(variables))}")


def _predictions(
    variables: Variables, sets: Mapping[str, Sequence[str]], value: Variable, splits: Splits, learn: Learner
) -> tuple[dict[str, Array | None], str]:
    """For the test rows, by each printed set and by the last one selected afresh. None for a set with no data."""
    *_, selected = sets
    afresh = [
        select({name: each.at(train) for name, each in variables.items()}, value.at(train))
        for train, _ in splits
    ]
    by_split = {name: [members] * len(splits) for name, members in sets.items()} | {
        f"{selected} afresh": list(afresh)
    }
    predictions: dict[str, Array | None] = dict.fromkeys(by_split)
    for name, choices in by_split.items():
        if any(variables[each].usable for members in choices for each in members):
            predictions[name] = np.concatenate(
                [
                    learn([variables[each] for each in members], value.values, train, test)
                    for members, (train, test) in zip(choices, splits, strict=True)
                ]
            )
    times = Counter(name for members in afresh for name in members)
    chosen = [
        LABELS.get(name, name) + f" ({n} of {len(splits)} folds)" * (len(splits) > 1)
        for name, n in times.most_common()
    ]
    note = f" Selected afresh: {', '.join(chosen) or 'nothing, as no feature is informative'}."
    return predictions, note + _lacking(variables, [name for members in sets.values() for name in members])


def _classification(
    title: str,
    variables: Variables,
    sets: Mapping[str, Sequence[str]],
    value: Variable,
    splits: Splits,
    note: str,
) -> Table:
    if not splits:
        return Table(title, note=note)
    useful = value.values[np.concatenate([test for _, test in splits])] == 1
    margins, chosen = _predictions(variables, sets, value, splits, svm_margins)
    rows = []
    for name, margin in (margins | {"always useful": np.ones(len(useful))}).items():
        scored = None if margin is None else score(name, useful, margin, margin >= 0)
        for label, each in (
            ("useful", scored and scored.useful),
            ("not useful", scored and scored.not_useful),
        ):
            rows.append((name, label, *map(figure, astuple(each) if each else [None] * 3)))
    return Table(title, ("Feature set", "Class", "Precision", "Recall", "F-measure"), rows, note + chosen)


def _regression(title: str, variables: Variables, reputation: Variable, rng: np.random.Generator) -> Table:
    n = len(reputation.values)
    note = f"{n:,} annotators have {MIN_ANNOTATIONS} or more reviewed annotations."
    if n < REGRESSION_FOLDS or not reputation.usable:
        return Table(title, note=f"{note} Ten folds need at least ten, with reputations that differ.")
    order = rng.permutation(n)
    tests = np.array_split(order, REGRESSION_FOLDS)
    splits = [(order[~np.isin(order, test)][:MAX_REGRESSION_SAMPLE], test) for test in tests]
    actual = reputation.values[order]
    # WEKA's relative error: against predicting the mean of the training rows.
    guess = np.concatenate([np.full(len(test), reputation.values[train].mean()) for train, test in splits])
    estimates, chosen = _predictions(variables, _sets("F_ml_u"), reputation, splits, svr_estimates)
    rows = [(name, *_errors(actual, each, guess)) for name, each in estimates.items()]
    header = ("Feature set", "Correlation", "Mean abs. error", "Root mean sq. error", "Relative abs. error")
    return Table(title, header, rows, f"{note} Ten folds.{chosen}")


def _errors(actual: Array, estimated: Array | None, guess: Array) -> list[str]:
    if estimated is None:
        return [UNDEFINED] * 4
    error = np.abs(estimated - actual)
    return [
        figure(np.corrcoef(actual, estimated)[0, 1] if np.ptp(estimated) else None),
        figure(error.mean()),
        figure(np.sqrt(np.mean(error**2))),
        figure(100 * error.sum() / np.abs(guess - actual).sum(), 1, "%"),
    ]
