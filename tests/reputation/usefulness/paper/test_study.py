from datetime import UTC, datetime

import pytest

from reputation.usefulness.index import Index
from reputation.usefulness.paper.study import paper_tables
from reputation.usefulness.paper.variables import annotation_variables, annotator_variables
from reputation.usefulness.records import Collection, Tagged, Tagger


def crowd(players, each, profiles=True):
    """Museum workers give real words, which are useful. The others give nonsense, which is not."""
    tags = [Tagged(p * each + n, ("xqzv", "horse")[p % 2], p) for p in range(players) for n in range(each)]
    answers = {
        p: Tagger(profile={"works_in_museum": ("No", "Yes")[p % 2], "age": 20 + p // 2})
        for p in range(players)
    }
    return Collection(
        tags, {tag[:2]: tag.tag == "horse" for tag in tags}, players=answers if profiles else {}
    )


def test_features_are_the_papers(folder):
    at = datetime(2024, 1, 3, 14, tzinfo=UTC)  # A Wednesday.
    tags = [Tagged(1, "happy dog", "a", at), Tagged(1, "happy dog", "b"), Tagged(1, "happy dogs", "a")]
    index = Index(Collection([*tags, Tagged(2, "moeder", "a")]), folder)
    variables = annotation_variables(index)
    assert [each.values[0] for each in variables.values()] == [1, 1, 1, 2, 14, 9, 8, 2, 2]
    assert (variables["is_english"].values[3], variables["in_wordnet"].values[3]) == (0, 0)
    computed = [each.values[0] for each in list(annotator_variables(index).values())[-4:]]
    assert computed == [3, 2, 2 / 3, 2]


def test_a_planted_cause_shows_in_every_table(folder):
    _, three, four, five, six = paper_tables(crowd(30, 80), folder)
    assert "Trained on 1,000 of each class and tested on the rest" in three.note
    assert three.rows[1] == ("F_man", "not useful", "1.00", "1.00", "1.00")
    assert ("Works in a museum", "∞* (F)", "1.00* (B)") in four.rows
    assert ("Age", "0.00 (B)", "0.00 (P)") in four.rows
    assert five.rows[1] == ("F_man", "not useful", "1.00", "1.00", "1.00")
    assert six.rows[0][:3] == ("F_man", "1.00", "0.00")
    assert "Selected afresh: Works in a museum (10 of 10 folds)" in six.note


def test_tables_say_what_the_data_lacks(folder):
    _, three, _, five, six = paper_tables(crowd(8, 6, profiles=False), folder)
    assert "too few to test" in three.note
    assert "never varying: is_adjective, is_english, created_day, created_hour" in three.note
    assert five.rows[0] == ("F_man", "useful", "–", "–", "–")
    assert (six.rows, "Ten folds need at least ten" in six.note) == ((), True)


@pytest.mark.parametrize(("each", "kept"), [(4, "0 reviewed"), (5, "60 reviewed")])
def test_annotators_with_fewer_than_five_annotations_are_left_out(folder, each, kept):
    assert paper_tables(crowd(12, each), folder)[2].note.startswith(kept)
