from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from annotation.kinds import KINDS
from reputation import points, ratings
from reputation.ratings import GoldAnswer
from validation.evidence import Decision
from validation.policy import Policy
from validation.scoring import counted

DECISIONS = st.lists(
    st.builds(Decision, st.integers(0, 9), st.sampled_from("AB"), st.booleans(), st.booleans()), max_size=20
)


def totals(decisions):
    earned = Counter()
    for player, _, amount in points.awards(counted(decisions, Policy(), KINDS["choice"])):
        earned[player] += amount
    return earned


def test_matching_pays_both_players_and_an_agreeing_validator_pays_the_annotators():
    decisions = [
        Decision(1, "A"),
        Decision(2, "A"),
        Decision(3, "B"),
        Decision(4, "A", True),
        Decision(5, "B", True, False),
    ]
    assert totals(decisions) == {1: 4, 2: 4}


@given(DECISIONS, st.sampled_from("AB"))
def test_being_disagreed_with_never_costs_anybody_a_point(decisions, answer):
    after = totals([*decisions, Decision(99, answer, validation=True, agree=False)])
    assert all(after[player] >= earned for player, earned in totals(decisions).items())


@given(st.integers(0, 10**6))
def test_points_lie_between_the_start_of_their_level_and_of_the_next(earned):
    level = points.level(earned)
    assert points.level_start(level) <= earned < points.level_start(level + 1)


def test_a_streak_survives_until_a_whole_day_is_missed():
    assert [points.streak([5, 7, 8, 9], today) for today in (9, 10, 11)] == [3, 3, 0]


def test_the_rating_is_the_percentage_right_among_the_latest_twenty():
    assert ratings.rate([GoldAnswer(False)] * 30 + [GoldAnswer(True)] * 15).percent == 75


@given(st.integers(0, 30), st.integers(0, 30))
def test_controls_fail_a_player_only_below_the_gate_and_beyond_bad_luck(right, wrong):
    failed = ratings.failed_controls({"control_right": right, "control_wrong": wrong}, 50)
    assert bool(failed) == (right < wrong and binom.cdf(right, right + wrong, 0.75) < 0.001)
