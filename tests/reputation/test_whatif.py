from dataclasses import replace

import pytest

from benchmarks.replay_g1 import KIND, markables
from benchmarks.simulated import honest, label_tasks, played
from reputation.whatif import (
    ALL_DECISIONS,
    FIRST_TWO,
    GOLD,
    annotations_needed,
    calibration_error,
    curve,
    what_if,
)
from tests.validation.crowds import ADAPTIVE, CHOICE, EVEN, LABELS, TAGGING, answered
from validation.policy import PRESETS

SIX = PRESETS["six"]


def test_the_summary_matches_a_sum_by_hand():
    items = [answered(*answers, seconds=2) for answers in ("AAB", "AB", "C", "DDDD")]
    summary = what_if(items, CHOICE, LABELS, SIX, [["A"], ["A"], ["A"], []]).summary
    assert (summary.reference, summary.items, summary.quality) == (GOLD, 3, 100 * (1 + 0.5 + 0) / 3)
    assert (summary.noise, summary.cost, summary.speed_mean, summary.speed_median) == (1, 2, 4, 4)


def test_gold_scores_the_results_and_never_changes_them():
    items = played(label_tasks(40, EVEN), [honest(0.8)] * 6)
    scored, unscored = (what_if(items, CHOICE, LABELS, ADAPTIVE, gold) for gold in ([["A"]] * 40, None))
    assert scored.results == unscored.results
    assert unscored.summary.reference == ALL_DECISIONS
    assert scored.summary.quality < 50 < 90 < unscored.summary.quality


def test_a_project_with_no_decisions_has_no_quality():
    summary = what_if([answered()], CHOICE, LABELS, ADAPTIVE).summary
    assert (summary.quality, summary.cost, summary.speed_mean) == (None, 0, None)


def test_tags_get_the_fixed_presets_and_are_scored_by_f1():
    points = list(curve([answered("cat", "cat", "mat")], TAGGING, (), [["cat", "mat"]]))
    assert [point.name for point in points] == ["six", "optimised", "baseline"]
    assert points[0].summary.quality == pytest.approx(100 * 2 / 3)


def test_adaptive_beats_first_two_to_agree_on_a_mixed_crowd_and_is_calibrated():
    tasks = label_tasks(900, EVEN)
    items = played(tasks, [honest(each) for each in (0.97, 0.95, 0.9, 0.8, 0.7, 0.6, 0.55, 0.5)])
    points = {p.name: p.summary for p in curve(items, CHOICE, LABELS, [[t.truth] for t in tasks], 0, [0.9])}
    assert points["adaptive"].quality > points[FIRST_TWO].quality
    assert points["adaptive"].cost < points[FIRST_TWO].cost < points["six"].cost
    assert points["adaptive"].calibration_error < 0.04


def test_calibration_error_is_weighted_by_bin():
    assert calibration_error([1.0, 0.9, 0.55, 0.55], [1, 0, 1, 1]) == pytest.approx((0.9 + 0.9) / 4)


@pytest.mark.parametrize(("rating", "needed"), [(90, 2), (70, 4), (50, 7), (100, 1)])
def test_annotations_needed_are_the_papers(rating, needed):
    assert annotations_needed(rating) == needed


def test_g1_beats_the_papers_best_rule_for_a_third_of_its_cost(data):
    g1 = markables((data / "phrase-detectives" / "game").glob("grimm*.xml"))
    summary = what_if([each.evidence for each in g1], KIND, (), ADAPTIVE, [each.gold for each in g1]).summary
    assert summary.items == 1844
    assert summary.quality >= 92.5
    assert summary.cost <= 2.35
    assert summary.calibration_error <= 0.04


def test_a_project_that_allows_fast_answers_is_scored_on_all_of_them():
    items = [answered(*"AAAB", seconds=0.1)] * 5
    alone = what_if(items, CHOICE, LABELS, replace(SIX, min_seconds=0)).summary
    points = curve(items, CHOICE, LABELS, confidences=[0.9], min_seconds=0)
    assert {(each.items, each.quality) for each in (alone, *(point.summary for point in points))} == {
        (5, 100)
    }
