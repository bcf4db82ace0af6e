import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import DisjointSet

from tests.crowdgame.formats.coreference.corpora import (
    export,
    gold,
    lettered,
    read,
    saved,
    with_gold_as_results,
    words,
)
from tests.crowdgame.formats.coreference.oracles import (
    ORACLES,
    by_json,
    by_scorch,
    by_udapi,
    ua_markables,
    udapi_document,
)

every_format = pytest.mark.parametrize("format", ORACLES)


def chains(*groups):
    return [set(map(frozenset, groups))]


@every_format
@pytest.mark.parametrize(
    ("source", "oracle"),
    [
        ("litbank/1023_bleak_house_brat.conll", by_scorch),
        ("litbank/11_alices_adventures_in_wonderland_brat.conll", by_scorch),
        ("gum/GUM_voyage_athens.conllu", by_udapi),
        ("jsonlines/singe.jsonlines", by_json),
    ],
)
def test_published_chains_survive_import_and_export(data, tmp_path, source, oracle, format):
    documents, _ = read(data / "formats" / source, gold=True)
    path, left_out = export(with_gold_as_results(documents), format, tmp_path)
    assert ORACLES[format](path) == oracle(data / "formats" / source)
    assert "mentions" not in left_out


@every_format
def test_an_experts_links_in_a_game_file_become_the_same_chains_for_other_readers(data, tmp_path, format):
    [document], _ = read(data / "phrase-detectives/game/grimm10av-game.xml")
    path, _ = export(with_gold_as_results([document], "e2"), format, tmp_path)
    spans = {item.key.replace("am", "ne"): (item.data["start"], item.data["end"]) for item in document.items}
    expected = DisjointSet(spans.values())
    for item in document.items:
        for answer in item.result.answers:
            if answer.startswith("DO") and " " not in answer and not item.hidden:
                expected.merge((item.data["start"], item.data["end"]), spans[answer[3:-1]])
    linked = {chain for chain in ORACLES[format](path)[0] if len(chain) > 1}
    assert linked == {frozenset(chain) for chain in expected.subsets() if len(chain) > 1}
    assert len(linked) > 20


@pytest.mark.parametrize("format", ["conll", "conllu", "jsonlines"])
def test_only_referring_markables_are_mentions_and_the_export_counts_the_rest(tmp_path, format):
    answers = [["DN"], ["NR"], ["PR(ne1)"], [], ["DN", "DO(ne1)"], ["DO(ne1)"], ["PR()"]]
    document = lettered([(n, n + 1, *each) for n, each in enumerate(answers)])
    path, left_out = export([document], format, tmp_path)
    assert ORACLES[format](path) == chains([(0, 1), (5, 6)], [(4, 5)])
    for loss in ("(NR) (1)", "(PR) (1)", "no answer (1)", "tied (1)", "malformed answers (1)"):
        assert loss in left_out


@every_format
def test_a_hidden_markable_is_written_only_where_it_is_an_antecedent(tmp_path, format):
    markables = [(0, 1, "DN"), (1, 2, "DO(ne1)"), (2, 3, "DO(ne1)"), (3, 4, "DO(ne2)")]
    path, _ = export([lettered(markables, hidden={2, 3})], format, tmp_path)
    assert ORACLES[format](path) == chains([(0, 1), (1, 2), (3, 4)])


@pytest.mark.parametrize(("format", "kept"), [("conll", 2), ("conllu", 2), ("conllua", 1), ("jsonlines", 3)])
def test_crossing_mentions_are_left_out_only_where_the_brackets_would_be_misread(tmp_path, format, kept):
    path, left_out = export([lettered([(0, 3, "DN"), (1, 4, "DO(ne1)"), (2, 5, "DN")])], format, tmp_path)
    found = set().union(*ORACLES[format](path)[0])
    assert len(found) == kept
    assert found <= {(0, 3), (1, 4), (2, 5)}
    assert (f"cannot show ({3 - kept})" in left_out) == (kept < 3)


@every_format
def test_two_markables_over_the_same_words_are_one_mention(tmp_path, format):
    path, left_out = export(
        [lettered([(0, 2, "DN"), (0, 2, "DO(ne1)"), (3, 4, "DO(ne2)")])], format, tmp_path
    )
    assert ORACLES[format](path) == chains([(0, 2), (3, 4)])
    assert "repeat the words of another (1)" in left_out


@every_format
def test_a_mention_across_two_sentences_joins_them(tmp_path, format):
    path, left_out = export(
        [lettered([(2, 5, "DN"), (9, 10, "DO(ne1)")], sentences=(0, 4, 8))], format, tmp_path
    )
    assert ORACLES[format](path) == chains([(2, 5), (9, 10)])
    assert "Joined sentences" in left_out


PLURAL = [(0, 1, "DN"), (1, 3, "DN"), (3, 4, "DO(ne1 ne2)"), (4, 5, "NR"), (5, 7, "PR(ne1)")]


def test_corefud_holds_split_antecedents_and_keeps_documents_entities_apart(tmp_path):
    path, _ = export([lettered(PLURAL, "one"), lettered(PLURAL, "two")], "conllu", tmp_path)
    entities = udapi_document(path).coref_entities
    parts = [[part.mentions[0].head.form for part in each.split_ante] for each in entities]
    assert parts == [[], [], ["a", "b"]] * 2
    assert gold(read(path, gold=True)[0][1]) == ["DN", "DN", "DO(ne1 ne2)"]


def test_conllua_holds_non_referring_markables_and_split_antecedents(tmp_path):
    path, left_out = export([lettered(PLURAL)], "conllua", tmp_path)
    assert [(m["EntityID"], m["SemType"], m["Min"], m.get("ElementOf")) for m in ua_markables(path)] == [
        ("1", "dn", "1", "3"),
        ("2", "dn", "2", "3"),
        ("3", "do", "4", None),
        ("4-Pseudo", "expletive", "5", None),
        ("5-Pseudo", "predicate", "6", None),
    ]
    assert left_out == "Left out what each property (PR) is a property of (1)."


def test_no_entity_is_written_as_a_part_of_itself(tmp_path):
    document = lettered([(0, 1, "DN"), (1, 2, "DO(ne1 ne3)"), (2, 3, "DO(ne1 ne2)")])
    path, left_out = export([document], "conllu", tmp_path)
    assert sum(bool(entity.split_ante) for entity in udapi_document(path).coref_entities) == 1
    assert "split antecedents" in left_out


def test_corefud_keeps_the_treebanks_sentences_words_and_tags(data, tmp_path):
    source = data / "formats/gum/GUM_voyage_athens.conllu"
    path, _ = export(with_gold_as_results(read(source, gold=True)[0]), "conllu", tmp_path)
    ours, theirs = (
        [
            (
                each.metadata["text"],
                [(word["form"], word["xpos"]) for word in each if type(word["id"]) is int],
            )
            for each in conllu.parse(file.read_text("utf-8"))
        ]
        for file in (path, source)
    )
    assert ours == theirs


@pytest.mark.parametrize("format", ["conll", "conllu", "jsonlines", "masxml"])
def test_awkward_words_and_names_read_back(tmp_path, format):
    text = "#marked\n💩 [[Ann|a]] (# 1 | _) met [[שרה|b]].\r\n[[She|a]] waved 👩‍👩‍👧."
    [document], _ = read(saved(tmp_path, "#my (first) text.txt", text), gold=True)
    path, _ = export(with_gold_as_results([document]), format, tmp_path)
    [back], _ = read(path, gold=True)
    assert (words(back), gold(back)) == (words(document), ["DN", "DN", "DO(ne1)"])


@st.composite
def nested_markables(draw):
    spans = []
    for start, end in sorted(draw(st.sets(st.tuples(st.integers(0, 11), st.integers(1, 12)), max_size=25))):
        if start < end and not any(a < start < b < end for a, b in spans):
            spans.append((start, end))
    return [(*span, draw(st.integers(0, 2))) for span in spans]


@every_format
@given(nested_markables())
def test_any_nested_chains_are_found_again(tmp_path_factory, format, mentions):
    latest, markables, expected = {}, [], {}
    for number, (start, end, entity) in enumerate(mentions, 1):
        markables.append((start, end, f"DO(ne{latest[entity]})" if entity in latest else "DN"))
        latest[entity] = number
        expected.setdefault(entity, []).append((start, end))
    path, _ = export([lettered(markables)], format, tmp_path_factory.getbasetemp())
    assert ORACLES[format](path) == chains(*expected.values())
