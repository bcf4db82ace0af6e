"""Results as CSV: a row for each item or, where an item has many true answers, for each tag."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO

import orjson

from crowdgame.formats.cells import write_rows
from crowdgame.formats.museum.verdicts import WORD_FOR
from crowdgame.formats.records import Corpus
from crowdgame.formats.shown_items import ShownItems

HEADER = ["document", "item", "answer", "confidence", "state", "decisions", "text"]
ITEM_HEADER = [*HEADER, "soft_labels"]
TAG_HEADER = [
    *HEADER,
    *("annotations", "agreements", "disagreements", "score"),
    *("reviewed_verdict", "predicted_usefulness", "prediction_reasons", "term_uri"),
]


def write(corpus: Corpus, stream: BinaryIO) -> list[str]:
    items = ShownItems(corpus)
    if items.kind.many_answers:
        write_rows(stream, TAG_HEADER, _tag_rows(items))
    else:
        own = corpus.own_columns()
        names = [f"source_{name}" if name.lower() in ITEM_HEADER else name for name in own]
        write_rows(stream, ITEM_HEADER + names, _item_rows(items, own))
    return items.left_out()


def _item_rows(items: ShownItems, own: Sequence[str]) -> Iterator[tuple[object, ...]]:
    for document, item, text, result in items:
        soft = {each.answer: _rounded(each.probability) for each in result.interpretations}
        answer, confidence = "|".join(result.answers), _rounded(result.confidence)
        labels = orjson.dumps(soft).decode() if soft else ""
        row = document.key, item.key, answer, confidence, result.state, result.decisions, text, labels
        yield (*row, *map(document.data.get, own)) if own else row


def _tag_rows(items: ShownItems) -> Iterator[tuple[object, ...]]:
    blank = ("",) * (len(TAG_HEADER) - len(HEADER))
    for document, item, text, result in items:
        if not result.interpretations:
            yield document.key, item.key, "", 0.0, result.state, result.decisions, text, *blank
        for tag in result.interpretations:
            yield (
                document.key,
                item.key,
                tag.answer,
                _rounded(tag.probability),
                tag.state,
                tag.annotations + tag.agreements + tag.disagreements,
                text,
                tag.annotations,
                tag.agreements,
                tag.disagreements,
                _rounded(tag.score),
                WORD_FOR[tag.verdict],
                tag.usefulness and _rounded(tag.usefulness),
                " ".join(tag.reasons),
                tag.term,
            )


def _rounded(value: float) -> float:
    """To six places, several times faster than `round`."""
    return (float(value) * 1e6 + 0.5) // 1 / 1e6
