import pytest
from hypothesis import given
from hypothesis import strategies as st

from reputation.lexicon.frequencies import language_of
from reputation.lexicon.spelling import suggestion
from reputation.lexicon.topics import TOPICS, topic_of
from reputation.lexicon.variants import group_key


@pytest.mark.parametrize(
    ("variant", "key"),
    [
        ("Dogs", "dog"),
        ("leaves", "leaf"),
        ("women", "woman"),
        ("vases", "vase"),
        ("windows", "window"),
        ("oak  trees", "oak tree"),
        ("bowls of fruit", "bowl of fruit"),
        ("hot-dogs", "hotdog"),
        ("t shirt", "t-shirt"),
    ],
)
def test_variants_share_a_key(wordnet, variant, key):
    assert group_key(variant, "en-GB", wordnet) == group_key(key, "en", wordnet) == key


@pytest.mark.parametrize(
    "tag",
    ["glasses", "woods", "physics", "grass", "wales", "mars", "ansel adams", "rubens", "this", "black bird"],
)
def test_names_and_words_of_their_own_are_left_alone(wordnet, tag):
    assert group_key(tag, "en", wordnet) == tag


def test_english_rules_do_not_touch_other_languages(wordnet):
    assert (group_key("Bras", "fr", wordnet), topic_of("chat", "fr", wordnet)) == ("bras", "other")


@pytest.mark.parametrize(
    ("typed", "language", "meant"),
    [
        ("brige", "en", "bridge"),
        ("Portriat", "en", "portrait"),
        ("restaraunt", "en", "restaurant"),
        ("botantical specimen", "en", "botanical specimen"),
        ("boerderei", "nl", "boerderij"),
        ("cyanotype", "en", None),
        ("vermeer", "en", None),
        ("harbour", "en", None),
        ("casas", "en", None),
        ("klaproos", "nl", None),
        ("blodau", "cy", None),
    ],
)
def test_only_a_likely_misspelling_gets_a_suggestion(wordnet, typed, language, meant):
    assert suggestion(typed, language, wordnet) == meant


def test_a_short_word_is_foreign_only_if_it_clearly_belongs_elsewhere():
    assert [language_of(word, "en") for word in ("dog", "art", "pizza", "moeder")] == ["en", "en", "en", "nl"]


def test_topics_are_plain_words(wordnet):
    expected = {"tigers": "animals", "old oak tree": "plants", "girl with a hat": "people", "red": "colours"}
    assert {tag: topic_of(tag, "en", wordnet) for tag in expected} == expected


@given(st.text(max_size=30) | st.text("s -_ofeadg'", max_size=12))
def test_any_text_gets_a_stable_key_and_a_topic(wordnet, text):
    key = group_key(text, "en", wordnet)
    assert group_key(key, "en", wordnet) == key
    assert topic_of(text, "en", wordnet) in TOPICS
    assert suggestion(text, "en", wordnet) != text
