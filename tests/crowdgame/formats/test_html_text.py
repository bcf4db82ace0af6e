import html

from hypothesis import given
from hypothesis import strategies as st

from crowdgame.formats.html_text import text_of

WORDS = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]))
PIECES = st.sampled_from(
    ["<p>", "</p>", "<br>", "</body>", "</html>", "<!--", "<?x", "<script>", "&#0;", "\x0b", "\x01", "a"]
)


@given(WORDS, WORDS)
def test_blocks_part_words_and_inline_tags_do_not(first, second):
    one, other = html.escape(first), html.escape(second)
    assert text_of(f"<p>{one}</p><p>{other}</p>").split() == f"{first} {second}".split()
    assert text_of(f"<p>{one}<b>{other}</b></p>").split() == f"{first}{second}".split()


@given(st.lists(PIECES).map("".join))
def test_broken_markup_gives_text_that_can_be_stored(markup):
    assert "\0" not in text_of(markup)
