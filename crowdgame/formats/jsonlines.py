"""Coreference jsonlines: a document a line, with `doc_key`, `sentences` and `clusters`.

A mention is [first word, last word], counted from 0 through the document.
"""

import json
import re
from collections.abc import Iterator
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, BinaryIO

from annotation.kinds.anaphora.tokens import ranges
from crowdgame.formats.coreference.draft import Draft, Mention, records
from crowdgame.formats.coreference.layout import SPLIT, Layout, Losses
from crowdgame.formats.json_text import json_values
from crowdgame.formats.records import BadFile, Corpus, ReadOptions, Record

_PAIR = re.compile(r"(\d{1,9})(?:\.0+)? (\d{1,9})(?:\.0+)?")


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    return records(path, _drafts(path), options)


def _drafts(path: Path) -> Iterator[Draft]:
    for count, (line, value) in enumerate(json_values(path), 1):
        try:
            yield _draft(value, f"{path.stem}-{count}" if count > 1 else path.stem, line)
        except ValueError as error:
            raise BadFile(path, str(error), line) from None


def _sentences(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(inner, list) and all(isinstance(each, str) for each in inner) for inner in value
    )


def _spans(value: Any, words: int, field: str) -> list[tuple[int, int]]:
    """Data frames write 3 as 3.0 or "3"; all are taken."""
    spans = []
    for span in value if isinstance(value, list) else [None]:
        pair = isinstance(span, list) and _PAIR.fullmatch(" ".join(map(str, span)))
        if not pair or not int(pair[1]) <= int(pair[2]) < words:
            raise ValueError(
                f"“{field}” must hold [first, last] pairs of word numbers from 0 to {words - 1}."
            )
        spans.append((int(pair[1]), int(pair[2])))
    return spans


def _draft(value: Any, unnamed: str, line: int) -> Draft:
    if not isinstance(value, dict) or not _sentences(value.get("sentences")):
        raise ValueError("Each document needs “sentences”: a list of lists of words.")
    if "subtoken_map" in value:
        raise ValueError("Its sentences hold word pieces (it has a “subtoken_map”). Export whole words.")
    key, sentences = value.get("doc_key", value.get("doc_id")), value["sentences"]
    draft = Draft(str(key) if isinstance(key, str | int) and key != "" else unnamed, line)
    draft.words = list(chain.from_iterable(sentences))
    draft.sentences = [0, *accumulate(map(len, sentences))]
    draft.paragraphs = [
        first for first, _ in _spans(value.get("paragraphs", []), len(draft.words), "paragraphs")
    ]
    if _sentences(tags := value.get("pos", [])) and list(map(len, tags)) == list(map(len, sentences)):
        draft.tags = list(chain.from_iterable(tags))
    field = "clusters" if value.get("clusters") or "predicted_clusters" not in value else "predicted_clusters"
    if not isinstance(clusters := value.get(field, []), list):
        raise ValueError(f"“{field}” must be a list of chains.")
    for number, cluster in enumerate(clusters):
        # A system's predictions say where the mentions are, but are nobody's gold.
        entity = str(number) if field == "clusters" else ""
        draft.mentions += [
            Mention(first, last + 1, entity) for first, last in _spans(cluster, len(draft.words), field)
        ]
    draft.remarks["Took only the markables of predicted chains, which are never gold"] += field != "clusters"
    return draft


def write(corpus: Corpus, stream: BinaryIO) -> list[str]:
    losses = Losses()
    for document in corpus.documents():
        layout = Layout(document, losses, clash=None)
        losses[SPLIT] += len(layout.split_links())
        clusters: dict[int, list[list[int]]] = {}
        for mention in layout.mentions:
            clusters.setdefault(mention.entity, []).append([mention.start, mention.end - 1])
        sentences = list(layout.sentences())
        paragraphs = [first for first, _ in sentences if first in layout.paragraphs]
        value: dict[str, Any] = {
            "doc_key": document.key,
            "sentences": [layout.words[first:last] for first, last in sentences],
            "speakers": [["-"] * (last - first) for first, last in sentences],
            "clusters": list(clusters.values()),
            "paragraphs": [[first, last - 1] for first, last in ranges(paragraphs, len(layout.words))],
        }
        if any(layout.tags):
            value["pos"] = [layout.tags[first:last] for first, last in sentences]
        stream.write(json.dumps(value).encode() + b"\n")
    return losses.sentences()
