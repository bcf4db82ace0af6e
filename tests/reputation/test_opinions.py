import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import beta

from reputation.opinions import Opinion

counts = st.integers(0, 10_000)


def test_eight_useful_tags_in_ten_give_the_papers_opinion():
    opinion = Opinion(8, 2)
    assert (opinion.belief, opinion.disbelief, opinion.uncertainty) == (8 / 12, 2 / 12, 2 / 12)


def test_no_evidence_leaves_the_base_rate():
    assert Opinion(0, 0, base_rate=0.87).expected == 0.87


@given(counts, counts, st.floats(0.01, 0.99))
def test_the_expected_value_is_the_mean_of_the_beta_distribution(positive, negative, base_rate):
    opinion = Opinion(positive, negative, base_rate)
    assert opinion.belief + opinion.disbelief + opinion.uncertainty == pytest.approx(1)
    assert opinion.expected == pytest.approx(
        beta.mean(positive + 2 * base_rate, negative + 2 - 2 * base_rate)
    )


@pytest.mark.parametrize("values", [(-1, 0), (0, -2), (1, 1, 1.5), (float("nan"), 0)])
def test_impossible_evidence_is_refused(values):
    with pytest.raises(ValueError, match="Evidence"):
        Opinion(*values)
