"""A text with its tokens and markables, read from the plain data that a document stores.

A document's data holds `tokens` ([start, end] in code points), `sentences` and `paragraphs` (the index of
each one's first token) and, if known, `tags` (a part of speech per token). An item's data holds `start`,
`end` (exclusive) and `head`, all token indexes.
"""

from dataclasses import dataclass
from typing import NamedTuple

from annotation.kinds.anaphora.answers import mention_name
from annotation.kinds.base import Source


class Markable(NamedTuple):
    key: str
    start: int
    end: int
    head: int
    hidden: bool


@dataclass(frozen=True)
class Passage:
    text: str
    tokens: list[list[int]]
    sentences: list[int]
    paragraphs: list[int]
    tags: list[str]
    markables: dict[str, Markable]  # By mention name, in reading order.

    def markable(self, key: str) -> Markable:
        return self.markables[mention_name(key)]

    def word(self, token: int) -> str:
        start, end = self.tokens[token]
        return self.text[start:end]

    def offsets(self, markable: Markable) -> tuple[int, int]:
        return self.tokens[markable.start][0], self.tokens[markable.end - 1][1]

    def phrase(self, markable: Markable) -> str:
        start, end = self.offsets(markable)
        return self.text[start:end]


def passage(source: Source) -> Passage:
    if "passage" not in source.derived:
        markables = {
            mention_name(key): Markable(key, item["start"], item["end"], item["head"], key in source.hidden)
            for key, item in source.items.items()
        }
        data = source.data
        source.derived["passage"] = Passage(
            source.text,
            data["tokens"],
            data["sentences"],
            data["paragraphs"],
            data.get("tags", []),
            markables,
        )
    cached: Passage = source.derived["passage"]
    return cached
