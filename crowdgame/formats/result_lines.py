"""Results as JSON Lines: a line for each item, with every interpretation and its counts."""

from typing import Any, BinaryIO

import orjson

from crowdgame.formats.records import Corpus, InterpretationRecord
from crowdgame.formats.shown_items import ShownItems

_OPTIONS = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY


def write(corpus: Corpus, stream: BinaryIO) -> list[str]:
    items = ShownItems(corpus)
    describe = _tag if items.kind.many_answers else _interpretation
    for document, item, text, result in items:
        line = {
            "document": document.key,
            "item": item.key,
            "text": text,
            "answer": "|".join(result.answers),
            "answers": list(result.answers),
            "confidence": result.confidence,
            "state": result.state,
            "decisions": result.decisions,
            "interpretations": [describe(each) for each in result.interpretations],
        }
        if document.image:
            line["image"] = document.image
        # A shared document's data is its tokens, which would be repeated on every line.
        if data := item.data if items.kind.shared_document else document.data:
            line["metadata"] = data
        stream.write(orjson.dumps(line, option=_OPTIONS))
    return items.left_out()


def _interpretation(each: InterpretationRecord) -> dict[str, Any]:
    return {
        "answer": each.answer,
        "annotations": each.annotations,
        "agreements": each.agreements,
        "disagreements": each.disagreements,
        "score": each.score,
        "probability": each.probability,
        "reviewed_verdict": each.verdict,
    }


def _tag(each: InterpretationRecord) -> dict[str, Any]:
    return _interpretation(each) | {
        "state": each.state,
        "predicted_usefulness": each.usefulness,
        "prediction_reasons": list(each.reasons),
        "term_uri": each.term,
    }
