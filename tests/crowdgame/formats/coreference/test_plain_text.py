import textwrap
from collections import Counter

import pytest

from benchmarks.markables import other_genres, phrase_detectives
from crowdgame.formats import plain_text
from crowdgame.formats.records import BadFile
from tests.crowdgame.formats.coreference.corpora import gold, phrases, read, saved, words

TALE = (
    "Mr. Finch, who kept the café on the corner, didn't trust the naïve new cook. She had hidden his keys "
    "and Alice Brown knew it. They argued until the last of the guests had gone."
)
FRENCH = "Le vieux marin regardait la mer depuis sa fenêtre, et il pensait aux bateaux qui ne reviendraient jamais."


def test_markables_match_the_games_by_head(data):
    count = sum(dict(phrase_detectives(data)).values(), Counter())
    assert count["head"] / count["found"] >= 0.9
    assert count["head"] / count["gold"] >= 0.9


def test_mentions_of_other_genres_are_found_too(data):
    recalls = [count["head"] / count["gold"] for _, count in other_genres(data)]
    assert len(recalls) == 3
    assert min(recalls) >= 0.9


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("💩 Ann met Bo.", ["Ann", "Bo"]),
        ("👩‍👩‍👧 Ann met 🇫🇷 Bo.", ["Ann", "Bo"]),
        ("Zoe\u0308 met Rene\u0301e.", ["Zoe\u0308", "Rene\u0301e"]),
        ("Ann met Bo.\r\nShe left.\r\n\r\nHe stayed.", ["Ann", "Bo", "She", "He"]),
        ("Ann met \u200fשָׂרָה\u200f in Cairo.", ["Ann", "שָׂרָה", "Cairo"]),
    ],
)
def test_offsets_cover_the_right_words_in_the_text_as_given(tmp_path, text, expected):
    [document], _ = read(saved(tmp_path, "a.txt", text))
    assert (document.text, phrases(document)) == (text, expected)
    assert [item.key for item in document.items] == [f"ne{n + 1}" for n in range(len(expected))]


@pytest.mark.parametrize(
    ("width", "line_end", "encoding"), [(30, "\n", "cp1252"), (44, "\r\n", "utf-16"), (72, "\r", "utf-8-sig")]
)
def test_wrapping_line_ends_and_encoding_change_nothing(tmp_path, width, line_end, encoding):
    [clean], _ = read(saved(tmp_path, "clean.txt", f"{TALE}\n{TALE}"))
    wrapped = (line_end * 2).join([line_end.join(textwrap.wrap(TALE, width))] * 2)
    [document], _ = read(saved(tmp_path, "a.txt", wrapped, encoding))
    assert (words(document), document.items) == (words(clean), clean.items)
    assert document.data | {"tokens": None} == clean.data | {"tokens": None}
    assert (len(clean.data["paragraphs"]), len(clean.data["sentences"])) == (2, 6)


@pytest.mark.parametrize("language", ["fr", "en"])
def test_another_language_is_never_guessed_at(tmp_path, language):
    with pytest.raises(BadFile, match=r"#marked.*spaCy model"):
        read(saved(tmp_path, "a.txt", FRENCH), language=language)


def test_a_missing_spacy_model_is_named_as_the_cause(tmp_path):
    with pytest.raises(BadFile, match=r"spaCy .*is not installed"):
        read(saved(tmp_path, "a.txt", FRENCH), language="fr", spacy_model=str(tmp_path))


def test_a_spacy_parse_gives_nested_markables_in_wrapped_text(tmp_path, monkeypatch):
    """No trained model can be installed from PyPI, so this pipeline looks each word's parse up."""
    import spacy

    parses = {"The": ("DET", "det", 2), "old": ("ADJ", "amod", 1), "baker": ("NOUN", "nsubj", 1)}
    parses |= {"her": ("PRON", "poss", 1), "keys": ("NOUN", "dobj", -2), "She": ("PRON", "nsubj", 1)}
    parses |= {".": ("PUNCT", "punct", -1)}

    @spacy.Language.component("looked_up")
    def looked_up(doc):
        for word in doc:
            word.pos_, word.dep_, step = parses.get(word.text, ("VERB", "ROOT", 0))
            word.head = doc[word.i + step]
        return doc

    pipeline = spacy.blank("en")
    pipeline.add_pipe("looked_up")
    monkeypatch.setattr("annotation.kinds.anaphora.parsed._pipeline", lambda name: pipeline)
    path = saved(tmp_path, "a.txt", "💩\n\nThe old\r\n  baker lost her keys.\r\n\r\nShe wept.")
    [document], _ = read(path, spacy_model="en_core_web_sm")
    assert phrases(document)[-4:] == ["The old\r\n  baker", "her keys", "her", "She"]
    with pytest.raises(BadFile, match="is for “en”, not “fr”"):
        read(path, language="fr", spacy_model="en_core_web_sm")


def test_blank_and_oversized_texts_are_refused(tmp_path):
    with pytest.raises(BadFile, match="no text"):
        read(saved(tmp_path, "a.txt", " \n\n"))
    with pytest.raises(BadFile, match="limit of 8 MB"):
        read(saved(tmp_path, "a.txt", "a" * (plain_text.MAX_BYTES + 1)))


def test_brackets_are_text_unless_the_file_opts_in(tmp_path):
    [document], notices = read(saved(tmp_path, "a.txt", "See [[Paris]] now."))
    assert document.text == "See [[Paris]] now."
    assert "#marked" in notices


@pytest.mark.parametrize(
    ("language", "marked", "expected"),
    [
        ("fr", "[[L'ami de [[Zoé]]]] [[l']]a vu.", ["L'ami de Zoé", "Zoé", "l'"]),
        ("zh", "[[小明]]看见了[[[[他]]的猫]]。", ["小明", "他的猫", "他"]),
        ("ar", "قرأت [[سارة]] [[كتاب[[ها]]]].", ["سارة", "كتابها", "ها"]),
        ("en", r"[[ a \[[b\]\] \| c ]] | d", ["a [[b]] | c"]),
    ],
)
def test_marked_phrases_are_taken_exactly_in_any_language(tmp_path, language, marked, expected):
    [document], _ = read(saved(tmp_path, "a.txt", f"#marked\n{marked}"), language=language)
    assert phrases(document) == expected


def test_marked_text_carries_answers_and_explanations_as_gold_when_asked(tmp_path):
    text = (
        "# Marked\r\n#title: Rain\r\n[[It|-|why]] rained. [[Ann|ann]] met [[[[her|Ann]] son|bo]], [[a cook|=bo]]. "
        "[[They|two = ann + bo]] ate [[soup]].\r\n#notes\r\nwhy: Nothing rains: it just does.\r\n"
    )
    [document], _ = read(path := saved(tmp_path, "a.txt", text), training=True)
    assert (document.title, document.text) == ("Rain", "It rained. Ann met her son, a cook. They ate soup.")
    assert gold(document) == ["NR", "DN", "DN", "DO(ne2)", "PR(ne3)", "DO(ne3 ne4)"]
    assert document.items[0].reviews[0].explanation == "Nothing rains: it just does."
    assert gold(read(path)[0][0]) == []


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("[[Ann left", "never closed"),
        ("Ann]] left", "closes no phrase"),
        ("[[ ]] left", "no words"),
        ("[[[[Ann]]]] left", "same words"),
        ("[[Ann|a b]] left", "no answer"),
        ("[[Ann|a|why]] left", "no note “why”"),
        ("[[a cook|=ann]]", "named “ann”"),
        ("[[Ann|a]] [[they|b=a+c]]", "named “c”"),
        ("[[a " * 200, "nested"),
        ("Ann left", "No phrase is marked"),
    ],
    ids=lambda value: value[:30],
)
def test_a_slip_in_the_marks_is_refused_with_its_line(tmp_path, marked, message):
    with pytest.raises(BadFile, match=f"line 3: .*{message}"):
        read(saved(tmp_path, "a.txt", f"#marked\r\n\r\n{marked}"))
