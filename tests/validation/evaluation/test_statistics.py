from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency
from sklearn.metrics import cohen_kappa_score

from validation.evaluation.statistics import kappa, z_test


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abcd")), min_size=1))
def test_kappa_equals_scikit_learns(pairs):
    assume(len({label for pair in pairs for label in pair}) > 1)
    assert kappa(Counter(pairs)) == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))


@given(st.integers(1, 199), st.integers(1, 199))
def test_the_z_test_equals_an_uncorrected_chi_squared_test(first, second):
    expected = chi2_contingency([[first, 200 - first], [second, 200 - second]], correction=False)
    z, p = z_test(first / 200, second / 200, 200)
    assert (z**2, p) == pytest.approx((expected.statistic, expected.pvalue))


def test_the_z_test_gives_the_p_values_that_the_paper_prints():
    assert z_test(0.860, 0.853, 1844)[1] == pytest.approx(0.542, abs=0.005)
    assert z_test(0.791, 0.801, 3729)[1] == pytest.approx(0.285, abs=0.005)
