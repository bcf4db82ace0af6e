"""A simulated project of any kind and size. Its crowd, its vocabulary and its texts all grow with it."""

import csv
import random
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import count, islice
from pathlib import Path

from wordfreq import top_n_list

from crowdgame.formats.records import (
    CommentRecord,
    DecisionRecord,
    DocumentRecord,
    ItemRecord,
    ReviewRecord,
    SkipRecord,
)

LABELS = ["joy", "anger", "fear", "none"]
VETERAN = "bot0"  # Has answered three items in ten.
QUOTA, TAGS_EACH = 6, 3
SENTENCE = "The {} saw a {} near the {} ."
MARKABLES = (0, 3, 6)  # Where each begins in the sentence.
LONGEST_TEXT = 1100  # Sentences, which make about 10,000 tokens.


class Simulation:
    def __init__(self, kind: str, decisions: int, seed: int = 8) -> None:
        self.kind, self.decisions, self.made = kind, decisions, 0
        self.chance, self.numbers, self.now = random.Random(seed), count(), datetime.now(UTC)
        self.players = [f"bot{n}" for n in range(1, max(decisions // 50, 30))]
        common = top_n_list("en", 500 + min(decisions // 10, 30_000))[300:]
        self.words = [word for word in common if word.isascii() and word.isalpha()]

    def documents(self) -> Iterator[DocumentRecord]:
        make = {"choice": self._row, "tagging": self._artwork, "anaphora": self._text}[self.kind]
        while self.made < self.decisions:
            yield make(f"d{self.made}")

    def controls(self) -> Iterator[DocumentRecord]:
        for document in islice(self.documents(), 1 if self.kind == "anaphora" else 20):
            document.key = f"control-{document.key}"
            for item in document.items:
                item.reviews = [ReviewRecord("simulated", item.decisions[0].answer)]
                item.decisions, item.skips, item.comments = [], [], []
            yield document

    def write_material(self, folder: Path) -> None:
        """As much again with no decisions, in the files that a requester would upload."""
        folder.mkdir()
        if self.kind == "anaphora":
            for document in self.documents():
                (folder / f"new-{document.key}.txt").write_text(document.text.replace(" .", "."))
            return
        with (folder / "new.csv").open("w", newline="") as stream:
            rows = ((f"new-{each.key}", each.title, each.text, each.image) for each in self.documents())
            csv.writer(stream).writerows([("id", "title", "text", "image"), *rows])

    def _phrase(self, length: int) -> str:
        return " ".join(self.chance.choices(self.words, k=length))

    def _row(self, key: str) -> DocumentRecord:
        item = self._item(key, self.chance.sample(LABELS, 3))
        return DocumentRecord(key, self._phrase(2), self._phrase(25), items=[item])

    def _artwork(self, key: str) -> DocumentRecord:
        item = self._item(key, self.chance.sample(self.words, 30))
        return DocumentRecord(key, self._phrase(3), image=f"https://example.org/{key}.jpg", items=[item])

    def _text(self, key: str) -> DocumentRecord:
        sentences = min(max(self.decisions // 60, 5), LONGEST_TEXT, (self.decisions - self.made) // 19 + 1)
        text = " ".join(SENTENCE.format(*self._phrase(3).split()) for _ in range(sentences))
        tokens, at = [], 0
        for word in text.split():
            tokens.append([at, at + len(word)])
            at += len(word) + 1
        starts = range(0, len(tokens), len(SENTENCE.split()))
        items = []
        for n, start in enumerate(first + offset for first in starts for offset in MARKABLES):
            link = f"DO(ne{max(n - self.chance.randrange(5), 1)})" if n else "DN"
            items.append(self._item(f"ne{n + 1}", self.chance.sample(["DN", "NR", link], 3)))
            items[-1].data = {"start": start, "end": start + 2, "head": start + 1}
        data = {"tokens": tokens, "sentences": list(starts), "paragraphs": list(starts[::10])}
        return DocumentRecord(key, text=text, data=data, items=items)

    def _item(self, key: str, answers: Sequence[str]) -> ItemRecord:
        """The first answers are the true ones. One item in ten is unfinished, and one in ten has gold."""
        number, item = next(self.numbers), ItemRecord(key)
        *annotators, first, second = self.chance.sample(self.players, QUOTA + 2 - (number % 10 == 3))
        if number % 10 < 3:
            annotators[0] = VETERAN
        at = self.now - timedelta(days=25 * self.chance.random(), minutes=1)
        true = answers[: 2 * TAGS_EACH if self.kind == "tagging" else 1]
        for player in annotators:
            known = true if self.chance.random() < 0.8 else answers
            for answer in self.chance.sample(known, min(len(true), TAGS_EACH)):
                item.decisions.append(DecisionRecord(player, answer))
        given = list(dict.fromkeys(each.answer for each in item.decisions))
        if len(given) > 1 and number % 2:
            item.decisions += [
                DecisionRecord(who, given[1], True, given[1] in true) for who in (first, second)
            ]
        for turn, decision in enumerate(item.decisions):
            decision.at, decision.seconds = at + timedelta(seconds=turn), 1 + 9 * self.chance.random()
        if number % 10 == 0:
            judged = given if self.kind == "tagging" else true
            item.reviews = [ReviewRecord("simulated", each, each in true) for each in judged]
        if number % 50 == 0:
            item.comments.append(CommentRecord(annotators[-1], text=self._phrase(8), at=at))
            item.skips.append(SkipRecord(first, at=at))
        self.made += len(item.decisions)
        return item
