import json

import pytest

from benchmarks import tag_data
from reputation.usefulness.comparison import compare
from reputation.usefulness.curve import review_curve
from reputation.usefulness.paper.study import paper_tables


def test_the_default_model_meets_its_targets_and_beats_the_papers(manynames, folder):
    comparison = compare(manynames, folder)
    default, *others, baseline = comparison.scores
    assert comparison.note.startswith(
        "856 reviewed tags, 136 of them not useful, in 5 folds grouped by artwork"
    )
    assert [each.model for each in others] == ["SVM F_man", "SVM F_all", "SVM F_ml"]
    assert default.auc >= 0.8
    assert default.not_useful.f1 >= 0.5 > max(each.not_useful.f1 for each in others)
    assert (baseline.auc, baseline.useful.precision, baseline.not_useful.f1) == (0.5, 720 / 856, 0)


def test_shuffled_verdicts_fall_to_chance(manynames, folder):
    assert compare(tag_data.shuffled(manynames, 0), folder).scores[0].auc == pytest.approx(0.5, abs=0.08)


def test_the_queue_finds_bad_tags_sooner_than_random_order(manynames, folder):
    start, _, half, _, end = review_curve(manynames, folder, steps=4)
    assert (start.queue, half.random, end.queue) == (0, 0.5, 1)
    assert half.queue > 0.65


@pytest.mark.parametrize("name", ["steve-excerpt.csv", "sealincmedia.rdf"])
def test_small_museum_files_give_every_model_and_table(data, folder, name):
    collection = tag_data.read(data / "tags" / name)
    entries = json.loads(json.dumps(compare(collection, folder).as_json(), allow_nan=False))
    assert [list(each) for each in entries] == [
        ["model", "auc", "balanced_accuracy", "useful", "not_useful"]
    ] * 5
    assert "nan" not in "".join(map(str, paper_tables(collection, folder)))
