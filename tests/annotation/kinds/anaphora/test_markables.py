from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.kinds.anaphora.english.grammar import find_markables
from annotation.kinds.anaphora.english.tagger import tag
from annotation.kinds.anaphora.heads import head_by_parents, head_by_tags
from annotation.kinds.anaphora.tokens import ranges, segment


def pieces(text, level):
    found = segment(text)
    starts = range(len(found.tokens)) if level == "tokens" else getattr(found, level)
    return [text[found.tokens[a][0] : found.tokens[b - 1][1]] for a, b in ranges(starts, len(found.tokens))]


def markables(text):
    words, sentences = pieces(text, "tokens"), segment(text).sentences
    return words, find_markables(words, tag(words, sentences), sentences)


def test_tokens_follow_the_treebank_and_keep_each_emoji_whole():
    text = "Dr. O'Neil’s well-known dog can't pay $3.50, e.g. at www.example.org/a... 👩‍👩‍👧👍🏽"
    expected = "Dr. O'Neil ’s well-known dog ca n't pay $ 3.50 , e.g. at www.example.org/a ... 👩‍👩‍👧 👍🏽"
    assert pieces(text, "tokens") == expected.split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. J. Finch left the U.S. in May.", "So did I.", "Bo stayed."],
        ['"Stop!" she said.', '"Why?"', "Nobody knew."],
        ["He said : ' Go . '", "' No , ' said she ."],
        ["They sell figs, nuts, etc.", "The rest (all of it.)", "Fine"],
        ["هل ذهبت؟", "نعم."],
    ],
)
def test_sentences_end_after_their_closing_quotes_and_not_at_abbreviations(sentences):
    assert pieces(" ".join(sentences), "sentences") == sentences


def test_a_heading_is_a_paragraph_and_a_wrapped_line_is_not():
    body = "It was late in the evening when the letter finally reached\nLondon, and nobody was awake."
    assert pieces(f"The Letter\n{body}\nMorning came.", "paragraphs") == ["The Letter", body, "Morning came."]


@given(st.text())
def test_tokens_are_in_order_and_miss_no_letter(text):
    tokens, sentences, paragraphs = segment(text)
    assert all(start < end for start, end in tokens)
    assert all(before[1] <= after[0] for before, after in pairwise(tokens))
    assert [c for start, end in tokens for c in text[start:end] if c.isalnum()] == [
        c for c in text if c.isalnum()
    ]
    assert set(paragraphs) <= set(sentences)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She gave her sister a cup of tea.", "She*; her sister*; her*; a cup* of tea; tea*"),
        ("The cook's old dog bit her.", "The cook 's old dog*; The cook* 's; her*"),
        ("The man who sold the boat has left.", "The man* who sold the boat; the boat*"),
        ("There is a fly.", "There*; a fly*"),
        ("Ann and Bo ate cake and he left.", "Ann* and Bo; Ann*; Bo*; cake*; he*"),
        ("The key to it was lost, and this worried everyone.", "The key*; it*; this*; everyone*"),
    ],
)
def test_markables_nest_and_have_heads(text, expected):
    words, spans = markables(text)
    shown = (
        " ".join(words[at] + "*" * (at == span.head) for at in range(span.start, span.end)) for span in spans
    )
    assert "; ".join(shown) == expected


VOCABULARY = "the her all old very dog dogs Ann 's of in and , who that saw is he there two $ ' ."


@given(st.lists(st.sampled_from(VOCABULARY.split()), max_size=40))
def test_markables_never_cross(chosen):
    words, spans = markables(" ".join(chosen))
    assert all(0 <= span.start <= span.head < span.end <= len(words) for span in spans)
    assert not any(one.start < other.start < one.end < other.end for one, other in combinations(spans, 2))


@pytest.mark.parametrize(
    ("tags", "head"), [("DT NN NN IN NN", 2), ("NNP POS JJ NN", 3), ("DET NOUN ADJ", 1), ("CD IN PRP", 0)]
)
def test_a_head_is_found_from_tags(tags, head):
    assert head_by_tags(tags.split(), 0, len(tags.split())) == head


def test_a_head_is_found_from_a_parse():
    assert head_by_parents([-1, 0, 3, 0, 3], 1, 5) == 3
