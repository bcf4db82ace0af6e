"""The sentences of CoNLL-U, which CorefUD and CoNLL-UA both extend."""

from collections.abc import Callable, Iterator, Sequence

from crowdgame.formats.coreference.layout import Layout, one_word

_UNIVERSAL = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)


def sentence_lines(layout: Layout, name: str, columns: Callable[[int, int], Sequence[str]]) -> Iterator[str]:
    """`columns` gives a word's line, from its place in the document and in its sentence."""
    for number, (first, last) in enumerate(layout.sentences(), 1):
        if first in layout.paragraphs:
            yield "# newpar"
        yield f"# sent_id = {name.replace('/', '_')}-{number}"  # After a slash, UD reads a zone's name.
        yield f"# text = {layout.sentence_text(first, last)}"
        yield from ("\t".join(columns(at, at - first)) for at in range(first, last))
        yield ""


def word_columns(layout: Layout, at: int, untagged: str = "_") -> list[str]:
    """FORM, LEMMA, UPOS, XPOS and FEATS."""
    tag = one_word(layout.tags[at])
    return [one_word(layout.words[at]), "_", *((tag, "_") if tag in _UNIVERSAL else (untagged, tag)), "_"]


def misc_column(layout: Layout, at: int, attributes: Sequence[str] = ()) -> str:
    return "|".join(sorted([*attributes, *["SpaceAfter=No"] * (not layout.spaced(at))])) or "_"
