import krippendorff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from validation.agreement import Coincidences


def summed(units):
    total = Coincidences()
    for counts in units:
        total.add({str(label): count for label, count in enumerate(counts)})
    return total


@given(st.lists(st.lists(st.integers(0, 4), min_size=3, max_size=3), max_size=20))
def test_alpha_is_that_of_the_krippendorff_package(units):
    units = [[1, 1, 0], *units]
    expected = krippendorff.alpha(value_counts=np.array(units), level_of_measurement="nominal")
    assert summed(units).alpha == pytest.approx(expected, abs=1e-9)


def test_kappa_of_a_table_worked_by_hand():
    # Agreeing pairs are 1, 1/3 and 1 of each unit's; the labels have 5 and 4 of the 9 votes.
    observed, chance = 7 / 9, (25 + 16) / 81
    total = summed([[3, 0], [2, 1], [0, 3], [1, 0]])
    assert (total.units, total.raw) == (3, pytest.approx(observed))
    assert total.kappa == pytest.approx((observed - chance) / (1 - chance))


def test_one_common_label_gives_high_raw_agreement_and_no_alpha():
    total = summed([[2, 0]] * 18 + [[1, 1]] * 2)
    assert total.raw == pytest.approx(0.9)
    assert max(total.alpha, total.kappa) < 0


def test_figures_are_undefined_with_one_label_or_no_pairs():
    same, lone = summed([[3, 0]]), summed([[1, 0]])
    assert (same.raw, same.alpha, same.kappa) == (1, None, None)
    assert (lone.raw, lone.alpha, lone.kappa) == (None, None, None)
