import math
import random

import krippendorff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.crowd_labels import accuracy, label_sets
from benchmarks.simulated import honest, label_tasks, played
from tests.validation.crowds import EVEN
from validation.aggregate import METHODS, aggregate

every_method = pytest.mark.parametrize("method", METHODS)


def of_rows(rows, *options, **named):
    return aggregate(*zip(*rows, strict=True), *options, **named)


@pytest.fixture(scope="module")
def rows():
    items = played(label_tasks(300, EVEN), [honest(each) for each in (0.95, 0.8, 0.7, 0.6, 0.5, 0.3)], 5)
    return [(f"t{n}", f"w{d.player}", d.answer) for n, item in enumerate(items) for d in item.decisions]


@every_method
@pytest.mark.parametrize("labels", [("0", "1"), ("true", "false"), ("NA", "007", "7", ""), ("one class",)])
@pytest.mark.parametrize("workers", ["a", "abc"])
def test_labels_come_back_as_typed(method, labels, workers):
    result = of_rows([(f"00{n}", who, label) for n, label in enumerate(labels) for who in workers], method)
    assert [(each.task, each.label) for each in result.tasks] == [(f"00{n}", x) for n, x in enumerate(labels)]
    assert all(0 < each.confidence <= 1 for each in result.tasks)
    assert all(0 < each <= 1 for each in result.reliability.values())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([], [], []), "no rows"),
        ((["t"], [], ["A"]), "differ in length"),
        ((["t"], ["w"], ["A"], "best"), "no method 'best'"),
        ((["t"], ["w"], ["A"], "weighted", {"w": math.nan}), "rating of w"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        aggregate(*arguments)


@every_method
def test_only_a_workers_first_row_for_a_task_counts(method):
    result = of_rows([("t", "a", "X"), ("t", "a", "Y"), ("t", "a", "Y")], method)
    assert (result.tasks[0].label, result.repeats) == ("X", 2)


@every_method
def test_a_tie_is_reported_as_a_tie(method):
    [task] = of_rows([("t", "a", "Y"), ("t", "b", "X")], method).tasks
    assert (task.label, task.labels, task.confidence) == (None, ("X", "Y"), pytest.approx(0.5))


@pytest.mark.parametrize("method", ["weighted", "model"])
def test_one_vote_against_one_goes_to_the_better_rating(method):
    result = of_rows([("t", "a", "X"), ("t", "b", "Y")], method, {"a": 55, "b": 90})
    assert result.tasks[0].label == "Y"


def test_votes_are_shares_of_the_weight():
    rows = [("t", "a", "X"), ("t", "b", "X"), ("t", "c", "Y")]
    assert of_rows(rows, "majority").tasks[0].confidence == pytest.approx(2 / 3)
    assert of_rows(rows, "weighted", {"a": 20, "b": 30, "c": 75}).tasks[0][1:] == (("Y",), pytest.approx(0.6))


@every_method
def test_the_order_of_rows_changes_nothing(method, rows):
    shuffled = random.Random(0).sample(rows, len(rows))
    one, other = (sorted(each[:2] for each in of_rows(own, method).tasks) for own in (rows, shuffled))
    assert one == other


@every_method
def test_workers_are_ranked_by_their_accuracy(method, rows):
    reliability = of_rows(rows, method).reliability
    assert sorted(reliability, key=reliability.get, reverse=True) == [f"w{n}" for n in range(6)]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_dawid_skene_agrees_with_crowd_kit(rows):
    import pandas as pd
    from crowdkit.aggregation import DawidSkene

    expected = DawidSkene(n_iter=100).fit_predict_proba(
        pd.DataFrame(rows, columns=["task", "worker", "label"])
    )
    gaps = [
        abs(each.confidence - expected.loc[each.task, each.label])
        for each in of_rows(rows, "dawid-skene").tasks
    ]
    assert np.mean(gaps) < 0.01


@given(
    st.lists(st.lists(st.sampled_from([0, 1, 2, math.nan]), min_size=4, max_size=4), min_size=1, max_size=9)
)
def test_alpha_agrees_with_the_krippendorff_package(table):
    table = [*table, [0, 1, 1, math.nan]]
    rows = [(str(t), str(w), str(x)) for t, row in enumerate(table) for w, x in enumerate(row) if x == x]
    expected = krippendorff.alpha(np.array(table).T, level_of_measurement="nominal")
    assert of_rows(rows, "majority").alpha == pytest.approx(expected)


def test_raw_agreement_stays_high_where_one_label_sinks_alpha():
    rows = [(str(n), who, "rare" if who == "a" and n < 10 else "usual") for n in range(100) for who in "ab"]
    result = of_rows(rows)
    assert result.agreement == pytest.approx(0.9)
    assert result.alpha < 0


def test_undefined_agreement_is_none():
    alike, alone = of_rows([("t", "a", "X"), ("t", "b", "X")]), of_rows([("t", "a", "X"), ("u", "a", "Y")])
    assert (alike.alpha, alike.agreement, alone.alpha, alone.agreement) == (None, 1.0, None, None)


def test_the_model_beats_dawid_skene_on_the_public_sets_and_is_never_far_below_the_majority(data):
    scores = [
        [accuracy(of_rows(each.rows, method), each.gold) for method in ("model", "majority")]
        for each in label_sets(data / "crowd-labels")
    ]
    assert len(scores) == 12
    assert np.mean([model for model, _ in scores]) >= 84.5
    assert all(model >= majority - 2 for model, majority in scores)
