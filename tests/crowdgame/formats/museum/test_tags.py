from collections import Counter

import pytest

from crowdgame.formats.museum.verdicts import verdict
from crowdgame.formats.records import BadFile, PlayerRecord
from tests.crowdgame.formats.made_files import decisions, documents, notices, records, reviews, save


@pytest.mark.parametrize(
    ("meaning", "words"),
    [
        (True, ["usefulness-useful", "Useful", "4", "5.0"]),
        (
            False,
            ["usefulness-not_useful", "not useful", "judgement-negative", "problematic-foreign", "1", "2.0"],
        ),
        (None, ["problematic-no_consensus", "comments", "typo", "3", "?", "splendid", "10"]),
    ],
)
def test_the_default_words(meaning, words):
    assert [verdict(word, {}) for word in words] == [meaning] * len(words)


def test_a_requesters_words_win():
    overrides = {"3": True, "Problematic-*": None, "problematic-huh": False}
    assert [verdict(word, overrides) for word in ("3.0", "problematic-foreign", "problematic-huh", "5")] == [
        True,
        None,
        False,
        True,
    ]


def test_manynames_has_the_counts_that_its_makers_state(data):
    found = documents(data / "tags" / "manynames.csv", "tagging")
    assert (len({each.key for each in found}), len(decisions(found))) == (199, 4811)
    assert len({each.player for each in decisions(found)}) == 420
    pairs = {(doc.key, each.answer.lower()): each.verdict for doc in found for each in reviews([doc])}
    assert Counter(pairs.values()) == {True: 856 - 136, False: 136}


def test_steve_tags_go_under_one_placeholder_with_the_museums_words(data):
    found = documents(data / "tags" / "steve-excerpt.csv", "tagging")
    assert {(each.key, each.data["placeholder"]) for each in found} == {("no-artwork", True)}
    assert (len(decisions(found)), len({each.player for each in decisions(found)})) == (186, 9)
    assert all(each.at for each in decisions(found))
    assert {("problematic-foreign", False), ("comments", None)} <= {
        (each.word, each.verdict) for each in reviews(found)
    }


def test_an_unknown_word_is_kept_and_reported(tmp_path):
    path = save(tmp_path, "a.csv", "item,user,tag,verdict\n1,u,dog,Splendid\n")
    assert [(each.word, each.verdict) for each in reviews(documents(path, "tagging"))] == [("Splendid", None)]
    assert "unknown verdict words: 'Splendid'" in notices(path, "tagging")
    assert reviews(documents(path, "tagging", verdict_words={"splendid": True}))[0].verdict is True


def test_zero_and_one_are_not_taken_for_scores(tmp_path):
    path = save(tmp_path, "a.csv", "item,user,tag,verdict\n1,u,dog,1\n1,u,nice,0\n")
    with pytest.raises(BadFile, match="0 and 1"):
        documents(path, "tagging")
    found = documents(path, "tagging", verdict_words={"1": True, "0": False})
    assert [each.verdict for each in reviews(found)] == [True, False]


def test_verdicts_alone_add_no_tags_and_lists_of_tags_are_split(tmp_path):
    found = documents(save(tmp_path, "a.csv", "item,tag,verdict,reviewer\n1,dog,useful,ann\n"), "tagging")
    assert (decisions(found), [each.reviewer for each in reviews(found)]) == ([], ["ann"])
    found = documents(save(tmp_path, "b.csv", "image,user,tags\nimg/7.jpg,u,dog; red fox\n"), "tagging")
    assert (found[0].key, [each.answer for each in decisions(found)]) == ("7", ["dog", "red fox"])


@pytest.mark.parametrize("more", [("", ""), (",item,tag", ",1,dog")])
def test_profiles_come_from_their_own_table_or_from_the_tags(tmp_path, more):
    table = f"User,Age,Household income,Works in a museum,Experience,registered{more[0]}\n"
    table += f"u,30,NA,no,None,yes{more[1]}\n"
    players = [
        each for each in records(save(tmp_path, "a.csv", table), "tagging") if isinstance(each, PlayerRecord)
    ]
    assert players == [PlayerRecord("u", False, {"age": "30", "works_in_museum": "no", "experience": "None"})]
