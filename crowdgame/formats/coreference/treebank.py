"""The sentences of CoNLL-U, which CorefUD and CoNLL-UA both extend."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from crowdgame.formats.coreference.layout import Layout, one_word

_UNIVERSAL = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)


def sentence_lines(
    layout: Layout,
    name: str,
    misc: Mapping[int, Sequence[str]],
    more_columns: Callable[[int], Sequence[str]] | None = None,
) -> Iterator[str]:
    """With `more_columns`, words are numbered through the document, as CoNLL-UA has them."""
    for number, (first, last) in enumerate(layout.sentences(), 1):
        if first in layout.paragraphs:
            yield "# newpar"
        yield f"# sent_id = {name.replace('/', '_')}-{number}"  # After a slash, UD reads a zone's name.
        yield f"# text = {layout.sentence_text(first, last)}"
        for at in range(first, last):
            tag = one_word(layout.tags[at])
            tags = (tag, "_") if tag in _UNIVERSAL else ("_", tag)
            attributes = sorted([*misc.get(at, ()), *["SpaceAfter=No"] * (not layout.spaced(at))])
            position, more = (at + 1, more_columns(at)) if more_columns else (at + 1 - first, ())
            word = [str(position), one_word(layout.words[at]), "_", *tags, "_", "_", "_", "_"]
            yield "\t".join([*word, "|".join(attributes) or "_", *more])
        yield ""
