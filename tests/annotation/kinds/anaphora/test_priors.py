import re

import pytest

from annotation.kinds import KINDS
from annotation.kinds.base import Source


def priors(marked, language="en", hidden=()):
    """The priors of the [bracketed] markables m0, m1... Each one's head is its last word."""
    words, items, opened = [], {}, []
    for piece in re.findall(r"[][]|[^][\s]+", marked):
        if piece == "[":
            opened.append(items.setdefault(f"m{len(items)}", {"start": len(words)}))
        elif piece == "]":
            opened.pop().update(end=len(words), head=len(words) - 1)
        else:
            words.append(piece)
    text = " ".join(words)
    data = {
        "tokens": [word.span() for word in re.finditer(r"\S+", text)],
        "sentences": [0],
        "paragraphs": [0],
    }
    source = Source(text=text, data=data, items=items, hidden=frozenset(hidden), language=language)
    return [KINDS["anaphora"].prior(source, key) for key in items]


def likeliest(prior):
    return max(prior.classes, key=prior.classes.get)


def test_pronouns_and_repeated_definites_are_old_and_the_rest_new():
    found = priors("[A wolf] saw [a girl] in [the wood] . [She] fled [the wolf] and met [a wolf] .")
    assert [likeliest(each) for each in found] == ["DN", "DN", "DN", "DO", "DO", "DN"]
    assert all(sum(each.classes.values()) == pytest.approx(1, abs=1e-3) for each in found)


def test_a_phrase_after_a_copula_may_be_a_property_and_it_may_refer_to_nothing():
    it, _, predicate, plain = priors("[It] seems [Ann] is not [a cook] but knows [a baker] .")
    assert predicate.classes["PR"] > 10 * plain.classes["PR"]
    assert it.classes["NR"] > 10 * plain.classes["NR"]


def test_the_nearest_agreeing_antecedent_is_favoured():
    last = priors("[He] came and [he] sat while [she] stood . Then [he] spoke to [Bo] .")[3]
    nearest, earlier, other_gender, later = (last.cue(f"DO(m{n})").log_odds for n in (1, 0, 2, 4))
    assert nearest > earlier > max(other_gender, later)


def test_an_antecedent_that_does_not_exist_is_unlikely_and_no_error():
    [only] = priors("[It] rained .")
    assert only.cue("DO(ne99)").log_odds == only.cue("PR()").log_odds == only.cue("nonsense").log_odds < -2


def test_neither_a_hidden_markable_nor_an_enclosing_one_is_an_earlier_mention():
    assert likeliest(priors("[the wolf] and [the wolf]", hidden=["m0"])[1]) == "DN"
    assert priors("[big [wolf]]")[1].group.endswith("new")


def test_other_languages_use_no_english_words():
    first, again, article = priors("[il lupo] vide [il lupo] e [i] cani", language="it")
    assert [likeliest(each) for each in (first, again, article)] == ["DN", "DO", "DN"]
    assert likeliest(priors("[I] ran", language="en-GB")[0]) == "DO"
