from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import normalized_mutual_info_score

from reputation.questionnaire import QUESTIONS, Scale
from reputation.usefulness.paper.correlation import correlate
from reputation.usefulness.paper.learners import balanced_sample
from reputation.usefulness.paper.selection import best_first, cut_points, merit, select, symmetric_uncertainty
from reputation.usefulness.paper.variables import Variable, answers_to

QUESTION = {each.key: each for each in QUESTIONS}
RNG = np.random.default_rng(0)
GROUPS = RNG.integers(0, 3, 400).astype(float)
REPUTATION = Variable(Scale.INTERVAL, (GROUPS == 1) * 0.3 + RNG.normal(size=400))
VERDICT = Variable(Scale.DICHOTOMOUS, (REPUTATION.values > 0).astype(float))


@pytest.mark.parametrize(
    ("scale", "tests"),
    [(Scale.INTERVAL, "B P"), (Scale.ORDINAL, "W+B K"), (Scale.NOMINAL, "C+B P"), (Scale.DICHOTOMOUS, "F B")],
)
def test_each_type_gets_the_test_of_the_papers_table_4(scale, tests):
    feature = Variable(scale, GROUPS % 2)
    assert [correlate(feature, value).test for value in (VERDICT, REPUTATION)] == tests.split()


def test_a_nominal_feature_is_scored_by_cramers_v_and_analysis_of_variance():
    feature, counts = (
        Variable(Scale.NOMINAL, GROUPS),
        stats.contingency.crosstab(GROUPS, VERDICT.values).count,
    )
    anova = stats.f_oneway(*(REPUTATION.values[n == GROUPS] for n in range(3)))
    assert correlate(feature, VERDICT).score == pytest.approx(stats.contingency.association(counts))
    assert correlate(feature, REPUTATION).p == pytest.approx(anova.pvalue)


def test_fishers_score_is_the_odds_ratio_of_the_rows_that_have_the_feature():
    feature = Variable(Scale.DICHOTOMOUS, np.array([1, 1, 1, 1, 0, 0, 0, np.nan]))
    verdict = Variable(Scale.DICHOTOMOUS, np.array([1, 1, 1, 0, 1, 0, 0, 1.0]))
    assert correlate(feature, verdict).score == (3 / 1) / (1 / 2)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2))))
def test_symmetric_uncertainty_is_normalised_mutual_information(pairs):
    one, other = np.array([*pairs, (0, 0), (1, 1)]).T
    assert symmetric_uncertainty(one, other) == pytest.approx(
        normalized_mutual_info_score(one, other), abs=1e-9
    )


def test_numbers_are_cut_where_the_class_changes_and_noise_is_not_cut():
    values = np.arange(300.0)
    assert cut_points(values, (values >= 100) & (values < 180)) == [99.5, 179.5]
    assert cut_points(values, values % 2) == []


@given(st.integers(0, 1000))
def test_the_search_finds_the_best_subset_of_three_features(seed):
    correlations = np.abs(np.corrcoef(np.random.default_rng(seed).normal(size=(4, 8))))
    given = correlations[-1, :-1], correlations[:-1, :-1]
    best = max(merit(subset, *given) for k in (1, 2, 3) for subset in combinations(range(3), k))
    assert merit(best_first(*given), *given) == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("scale", [Scale.DICHOTOMOUS, Scale.INTERVAL])
def test_selection_keeps_the_causes_and_drops_a_copy_and_noise(scale):
    first, second, noise = np.random.default_rng(1).normal(size=(3, 1000))
    columns = {"first": first, "copy": first, "second": second, "noise": noise}
    value = first + second if scale == Scale.INTERVAL else (first + second > 0).astype(float)
    variables = {name: Variable(Scale.INTERVAL, values) for name, values in columns.items()}
    assert select(variables, Variable(scale, value)) == ("first", "second")


@pytest.mark.parametrize(("bad", "size"), [(1500, 1000), (40, 40)])
def test_the_sample_has_a_thousand_a_class_or_all_of_the_smaller(bad, size):
    useful = np.arange(5000) >= bad
    sample = balanced_sample(np.arange(5000), useful, np.random.default_rng(0))
    assert (len(set(sample)), useful[sample].sum()) == (2 * size, size)


@pytest.mark.parametrize(
    ("key", "answers", "scale", "values"),
    [
        ("experience", ["expert", "Novice ", None], Scale.ORDINAL, [3, 0, np.nan]),
        ("experience", ["10", 2, ""], Scale.ORDINAL, [10, 2, np.nan]),
        ("experience", ["some", "lots", "none"], Scale.NOMINAL, [2, 0, 1]),
        ("works_in_museum", ["Yes", "no"], Scale.DICHOTOMOUS, [1, 0]),
        ("gender", ["Female", "Male", "Another"], Scale.NOMINAL, [1, 2, 0]),
    ],
)
def test_answers_are_ordered_only_where_their_order_is_known(key, answers, scale, values):
    variable = answers_to(QUESTION[key], answers)
    assert variable.scale == scale
    np.testing.assert_array_equal(variable.values, values)
