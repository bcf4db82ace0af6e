import random

import pytest

from benchmarks.incentives import simulate


@pytest.mark.django_db
@pytest.mark.one_database
@pytest.mark.parametrize("policy", ["six", "adaptive", "baseline"])
def test_sustained_careful_play_earns_more_per_minute_than_any_cheat(policy):
    state = random.getstate()
    # Long enough for the spam profile, which may need a hundred random answers.
    earnings = simulate(policy, minutes=10, seed=0, careful_players=8)
    random.setstate(state)
    careful = earnings.pop("careful")
    assert careful.excluded == 0
    assert careful.per_minute > max(each.per_minute for each in earnings.values()) > 0
