from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from benchmarks import tag_data
from reputation.usefulness.comparison import compare
from reputation.usefulness.curve import review_curve
from reputation.usefulness.index import UNREVIEWED, Index
from reputation.usefulness.model import Blend, Features, Model
from reputation.usefulness.paper.study import paper_tables
from reputation.usefulness.prediction import predict, review_priority
from reputation.usefulness.records import Collection, NotEnoughData, Tagged


@pytest.fixture(scope="module")
def forecast(simulated, folder):
    return predict(simulated, folder)


@pytest.fixture(scope="module")
def hidden(simulated, forecast):
    """The predictions for unreviewed tags, and the truth about them."""
    truth = tag_data.simulated(1200, reviewed=1).verdicts
    waiting = [each for each in forecast.predictions if each[:2] not in simulated.verdicts]
    return waiting, np.array([truth[each[:2]] for each in waiting])


def test_unreviewed_tags_get_calibrated_probabilities(hidden):
    waiting, useful = hidden
    probability = np.array([each.probability for each in waiting])
    assert roc_auc_score(useful, probability) > 0.8
    assert probability.mean() == pytest.approx(useful.mean(), abs=0.04)


def test_bulk_accept_keeps_the_precision_that_it_promises(forecast, hidden):
    waiting, useful = hidden
    cutoff = next(each for each in forecast.cutoffs if each.at_least >= 0.95)
    accepted = useful[[each.probability >= cutoff.threshold for each in waiting]]
    assert len(accepted) == cutoff.unreviewed > 100
    assert accepted.mean() >= 0.95
    assert all(each.at_least < 1 for each in forecast.cutoffs)


def test_every_tag_has_reasons_and_only_unreviewed_ones_are_queued(simulated, forecast):
    assert {each[:2] for each in forecast.predictions} == {each[:2] for each in simulated.annotations}
    assert all(1 <= len(each.reasons) <= 3 for each in forecast.predictions)
    assert all((each.priority == 0) == (each[:2] in simulated.verdicts) for each in forecast.predictions)
    worst = sorted(forecast.predictions, key=lambda each: each.probability)[:20]
    assert all(each.reasons[0].startswith("Against: ") for each in worst)


def test_profiles_do_not_change_a_prediction(simulated, forecast, folder):
    assert predict(replace(simulated, players={}), folder) == forecast


def test_a_model_is_blind_to_the_verdicts_it_was_not_given(simulated, folder):
    index = Index(simulated, folder)
    reviewed = np.flatnonzero(index.verdict != UNREVIEWED)
    train, test = reviewed[::2], reviewed[1::2]
    before = Model(Features(index), train).probability(test)
    index.verdict[test] = 1 - index.verdict[test]
    assert (Model(Features(index), train).probability(test) == before).all()


def test_contributions_add_up_to_the_score_and_point_at_the_cause():
    x = np.random.default_rng(0).normal(size=(300, 4)).astype(np.float32)
    blend = Blend(x, x[:, 2] > 0, seed=0)
    moved = blend.contributions(x, np.eye(4, dtype=np.float32))
    assert np.ptp(blend.score(x) - moved.sum(axis=1)) < 1e-4
    assert np.abs(moved).mean(axis=0).argmax() == 2


def test_the_queue_puts_doubtful_tags_first_and_spreads_out_copies():
    sure, doubtful, copy, bad = review_priority(np.array([0.99, 0.5, 0.5, 0.01]), np.array([0, 1, 1, 2]))
    assert doubtful > copy > bad > sure


@pytest.mark.parametrize("marks", ["", "+-+-+-+-+-", "+" * 40, "-" * 40, "+" * 40 + "----"])
def test_too_few_reviews_or_one_class_predict_nothing_and_say_so(folder, marks):
    tags = [Tagged(n, "dog", n % 3) for n in range(len(marks))]
    collection = Collection(tags, {(n, "dog"): mark == "+" for n, mark in enumerate(marks)})
    forecast, comparison = predict(collection, folder), compare(collection, folder)
    assert (forecast.predictions, comparison.as_json()) == ((), [])
    assert f"{marks.count('-')} as not useful" in forecast.note == comparison.note
    assert all(table.note for table in paper_tables(collection, folder))
    with pytest.raises(NotEnoughData, match="Too few reviews"):
        review_curve(collection, folder)


def test_the_fewest_reviews_allowed_are_enough_even_on_one_artwork_of_odd_tags(folder):
    tags = [Tagged("only", "?" * n, "ann") for n in range(1, 22)]
    collection = Collection(tags, {each[:2]: n >= 5 for n, each in enumerate(tags[:20])}, language="cy")
    assert all(0 < each.probability < 1 for each in predict(collection, folder).predictions)
    assert "grouped by tag" in compare(collection, folder).note
