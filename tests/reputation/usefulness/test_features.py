import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reputation.opinions import Opinion
from reputation.usefulness.features import History, fixed_features
from reputation.usefulness.folds import FOLDS, deal
from reputation.usefulness.index import Index
from reputation.usefulness.records import Artwork, Collection, Tagged, Vote, majority


def features(folder, tags, **more):
    index = Index(Collection([Tagged(*each) for each in tags], **more), folder)
    columns = fixed_features(index)
    return {
        tag: {name: values[row] for name, values in columns.items()}
        for row, (_, tag) in enumerate(index.pairs)
    }


def test_reviews_resolve_by_majority_and_a_tie_is_useful():
    reviews = [("tie", True), ("tie", False), ("bad", False), ("bad", True), ("bad", False)]
    assert majority(reviews) == {"tie": True, "bad": False}


def test_repeating_a_tag_or_a_vote_adds_no_support(folder):
    tags = [(1, "Dog", "ann"), (1, "dog ", "ann"), (1, "dog", "bo"), (1, "dogs", "cy")]
    votes = [Vote(1, "DOG", "di", False), Vote(1, "dog", "di", False), Vote(1, "unknown", "di", True)]
    dog = features(folder, tags, validations=votes)["dog"]
    assert [dog[name] for name in ("support", "variant_support", "taggers", "disagreements")] == [2, 3, 3, 1]


def test_a_tag_is_related_to_broader_tags_of_its_own_artwork_only(folder):
    tags = [(1, "poodle", "a"), (1, "dog", "b"), (1, "dog", "c"), (1, "teapot", "d"), (2, "terrier", "a")]
    found = features(folder, tags)
    assert (found["poodle"]["broader"], found["dog"]["narrower"]) == pytest.approx((2 / 3, 1 / 2))
    assert found["poodle"]["similarity"] > found["teapot"]["similarity"] > found["terrier"]["similarity"] == 0


def test_a_tag_is_found_in_the_catalogue_in_any_number(folder):
    found = features(
        folder, [(1, "horse", "a"), (1, "oil", "a")], artworks={1: Artwork("Two Horses", "Oil on oak")}
    )
    assert [(each["in_title"], each["in_catalogue"]) for each in found.values()] == [(1, 0), (0, 1)]


def test_tags_without_an_artwork_have_no_frequency_and_no_neighbours(folder):
    dog = features(folder, [(None, "dog", "a"), (None, "dog", "b"), (None, "poodle", "c")])["dog"]
    assert (dog["support"], dog["share"], dog["similarity"]) == (0, 0, 0)


@pytest.mark.parametrize("declared", ["nl", "en"])
def test_a_dutch_collection_is_not_marked_down_even_if_declared_english(folder, declared):
    dutch = """bloem vogel boerderij schilderij paleis hond vrouw kerk rivier wolken huisje tuin keizer
        lucht brug mensen zwart blauw geel rood tekening tafel bomen paard"""
    found = features(folder, [(1, tag, "a") for tag in dutch.split()], language=declared)
    assert {(each["foreign"], each["known"], each["misspelt"]) for each in found.values()} == {(0, 1, 0)}


def test_reputation_is_the_opinion_from_the_known_verdicts_alone(folder):
    tags = [Tagged(n, "dog", player) for n, player in enumerate("aaaabb")]
    index = Index(Collection(tags, {(n, "dog"): mark == "+" for n, mark in enumerate("++-+--")}), folder)
    known = np.array([True, True, True, False, True, False])
    reputation = History(index).features(index.verdict, known)["reputation"] + 0.5
    assert reputation[[3, 5]] == pytest.approx([Opinion(2, 1).expected, Opinion(0, 1).expected])


@given(st.lists(st.tuples(st.integers(0, 15), st.booleans()), min_size=1), st.integers(0, 9))
def test_folds_keep_groups_whole_and_spread_both_verdicts(rows, seed):
    groups, useful = map(np.array, zip(*rows, strict=True))
    fold = deal(groups, useful, seed)
    assert len(set(zip(groups, fold, strict=True))) == len(set(groups))
    for verdict in (useful, ~useful):
        assert len(set(fold[verdict])) == min(FOLDS, len(set(groups[verdict])))
