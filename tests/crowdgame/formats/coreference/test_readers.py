import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crowdgame.formats.records import BadFile
from tests.crowdgame.formats.coreference.corpora import gold, phrases, read, saved, words

CONLL = """#begin document (tale); part 000
tale 0 0 Ann NNP * - (1)
tale 0 1 fed VBD * - -
tale 0 2 her PRP$ * - (2|(1)
tale 0 3 cat NN * - 2)

tale 0 0 She PRP * - (1)
tale 0 1 left VBD * - -

#end document
"""


def treebank(*rows):
    lines = (f"{number}\t{word}\t_\t_\t_\t_\t_\t_\t_\t{misc}" for number, word, misc in rows)
    return "# newdoc id = tale\n# global.Entity = eid-etype-head-other\n" + "\n".join(lines) + "\n"


@pytest.mark.parametrize("option", ["gold", "training"])
def test_chains_become_links_to_the_closest_earlier_mention(tmp_path, option):
    [document], notices = read(saved(tmp_path, "a.conll", CONLL), **{option: True})
    assert (document.key, phrases(document)) == ("tale", ["Ann", "her cat", "her", "She"])
    assert gold(document) == ["DN", "DN", "DO(ne1)", "DO(ne3)"]
    assert "taken as gold" in notices


def test_chains_are_no_gold_unless_asked_for(tmp_path):
    [document], notices = read(saved(tmp_path, "a.conll", CONLL))
    assert (len(document.items), gold(document)) == (4, [])
    assert "chains left out" in notices


def test_a_parsers_singletons_are_never_gold(data):
    [document], notices = read(data / "phrase-detectives/conll/aesopa10cy.conll12", gold=True)
    assert (document.key, len(document.items), gold(document)) == ("aesopa10cy", 60, [])
    assert "no gold" in notices


def test_a_document_of_singletons_has_gold_where_its_file_has_chains(tmp_path):
    first = "#begin document (tale); part 001\ntale 1 0 Hello UH * - (1)\n#end document\n"
    documents, _ = read(saved(tmp_path, "a.conll", first + CONLL), gold=True)
    assert [(each.key, len(gold(each))) for each in documents] == [("tale#1", 1), ("tale", 4)]


@pytest.mark.parametrize(
    ("one", "other", "contractions"),
    [
        ("gum/GUM_voyage_athens.conll", "gum/GUM_voyage_athens.conllu", 0),
        ("jsonlines/singe.conll", "jsonlines/singe.jsonlines", 56),
    ],
)
def test_one_text_in_two_formats_gives_the_same_chains(data, one, other, contractions):
    [ours], [theirs] = (read(data / "formats" / name, gold=True)[0] for name in (one, other))
    # singe.jsonlines also lists each contraction, such as "des", before its words.
    assert len(words(theirs)) - len(words(ours)) == contractions
    assert gold(ours) == gold(theirs)
    assert len(gold(ours)) > 200
    assert len(ours.data["sentences"]) > 30


def test_predicted_chains_give_markables_and_no_gold(data):
    [predicted, annotated], notices = read(
        data / "formats/jsonlines/docs.jsonlines", gold=True, language="fr"
    )
    assert (predicted.key, phrases(predicted)[0], gold(predicted)) == ("ge:stendhal.txt", "Le marquis", [])
    assert gold(annotated)
    assert "predicted" in notices


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.conll", CONLL.replace("\n", "\r\n"), "utf-16"),
        (
            "a.CONLL",
            CONLL.replace(" ", "\t")
            .replace("#begin\tdocument\t", "#begin document ")
            .replace("#end\t", "#end "),
            "utf-8-sig",
        ),
        ("a.txt", "\n\n" + CONLL.replace("\n", "  \n").replace("\n  \n", "\n\n\n"), "cp1252"),
    ],
)
def test_conll_reads_the_same_however_it_was_saved(tmp_path, name, text, encoding):
    [clean], _ = read(saved(tmp_path, "clean.conll", CONLL), gold=True)
    [document], _ = read(saved(tmp_path, name, text, encoding), gold=True)
    assert (document.key, document.data, document.items) == (clean.key, clean.data, clean.items)


def test_corefud_gaps_zeros_contractions_and_heads(tmp_path):
    text = treebank(
        ("1-2", "Ann's", "_"),
        (1, "Ann", "Entity=(e1-person-3(e2-person-1)"),
        (2, "'s", "_"),
        (3, "cat", "Entity=e1)|SpaceAfter=No"),
        ("3.1", "it", "Entity=(e1-person-1)"),
        (4, ",", "_"),
        (5, "one", "Entity=(e3[1/2]-thing-1)"),
        (6, "came", "_"),
        (7, "purring", "Entity=(e3[2/2]-thing-1)"),
    )
    [document], notices = read(saved(tmp_path, "a.conllu", text))
    assert document.text == "Ann's cat, one came purring"
    assert phrases(document) == ["Ann's cat", "Ann", "one came purring"]
    assert document.items[0].data["head"] == 2
    assert "zero mentions" in notices
    assert "gap" in notices


def test_a_treebank_with_no_mentions_gets_markables_only_in_english(tmp_path):
    path = saved(tmp_path, "a.conllu", treebank((1, "She", "_"), (2, "saw", "_"), (3, "him", "_")))
    assert phrases(read(path)[0][0]) == ["She", "him"]
    with pytest.raises(BadFile, match="only in English"):
        read(path, language="fr")


def line(**fields):
    return (
        json.dumps({"doc_key": "a", "sentences": [["Ann", "left"]], "clusters": [[[0, 0]]]} | fields) + "\n"
    )


def test_word_numbers_may_be_written_as_data_frames_write_them(tmp_path):
    [document], _ = read(saved(tmp_path, "a.jsonl", line(clusters=[[[0.0, "1"]]])))
    assert phrases(document) == ["Ann left"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.conll", CONLL.replace("2)", "-"), r"line 4: The mention \(2 is never closed"),
        ("a.conll", CONLL.replace("2)", "3)"), "line 5: .* never opened"),
        ("a.conll", CONLL.replace("2)", "two"), "line 5: “two” is not coreference"),
        ("a.conll", CONLL.replace("tale 0 1 left VBD * - -", "left"), "line 8: .* needs the columns"),
        ("a.conll", CONLL.replace("#end document", ""), "line 1: .* cut short"),
        ("a.conll", CONLL * 2, "line 12: .* same id"),
        ("a.conll", CONLL.replace("(1)", "(1" * 5000), "line 2: .* nested"),
        ("a.conllu", treebank((1, "Ann", "_")) + "2\tleft\n", "line 4: .* ten columns"),
        ("a.jsonl", line() + line(doc_key="b", clusters=[[[0, 2]]]), "line 2: .* from 0 to 1"),
        ("a.jsonl", line(sentences=["Ann left"]), "line 1: .* lists of words"),
        ("a.jsonl", line(subtoken_map=[0, 0]), "word pieces"),
        ("a.jsonlines", line() + "{", "line 2: .* not valid JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_a_malformed_file_is_refused_with_its_line(tmp_path, name, text, message):
    with pytest.raises(BadFile, match=message):
        read(saved(tmp_path, name, text))


SAMPLES = {
    "a.conll": CONLL,
    "a.conllu": treebank((1, "Ann", "Entity=(e1-x-1"), (2, "Lee", "Entity=e1)"), (3, "she", "Entity=(e1)")),
    "a.jsonl": line(),
    "a.txt": "#marked\n[[Ann|a|1]] is [[a cook|=a]] and [[[[her|a]] son|b]]. [[They|c=a+b]]\n#notes\n1: New.",
}


@pytest.mark.parametrize("name", SAMPLES)
@given(st.integers(0, 200), st.integers(0, 5), st.text("()[]|-_=+#\t\n 019ae", max_size=4))
def test_a_damaged_file_is_refused_or_gives_sound_markables(tmp_path_factory, name, at, cut, inserted):
    text = SAMPLES[name][:at] + inserted + SAMPLES[name][at + cut :]
    try:
        documents, _ = read(saved(tmp_path_factory.getbasetemp(), name, text), gold=True)
    except BadFile:
        return
    for document in documents:
        for item in document.items:
            assert 0 <= item.data["start"] <= item.data["head"] < item.data["end"] <= len(words(document))


def test_an_empty_node_does_not_shift_a_mentions_head(tmp_path):
    rows = [
        "1 old _ ADJ _ _ 2 amod _ Entity=(e1--3",
        "1.1 _ _ _ _ _ _ _ _ _",
        "2 men _ NOUN _ _ 0 root _ _",
        "3 here _ ADV _ _ 2 advmod _ Entity=e1)",
    ]
    [document], _ = read(saved(tmp_path, "a.conllu", "\n".join(rows)))
    assert document.items[0].data["head"] == 1
