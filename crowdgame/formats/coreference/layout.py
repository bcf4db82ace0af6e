"""An exported document as words, sentences and entities, and the tally of what a format left out."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from annotation.kinds.anaphora.answers import Link, mention_name
from annotation.kinds.anaphora.chains import chains, settled
from annotation.kinds.anaphora.tokens import ranges
from crowdgame.formats.records import DocumentRecord

UNANSWERED = "Left out markables that have no answer"
TIED = "Left out the answers of markables where several are tied"
MALFORMED = "Left out malformed answers"
NON_REFERRING = "Left out markables that refer to nothing (NR)"
PROPERTIES = "Left out markables that are properties (PR)"
SPLIT = "Left out links to split antecedents"
SAME_WORDS = "Left out mentions that repeat the words of another"
CROSSING = "Left out mentions that cross another, which this format's brackets cannot show"
JOINED = "Joined sentences where a mention runs from one into the next"


class Losses(Counter[str]):
    def sentences(self) -> list[str]:
        return [f"{what} ({count:,})." for what, count in self.items() if count]


@dataclass(slots=True)
class Placed:
    """A mention with its answer and its entity."""

    key: str
    start: int
    end: int
    head: int
    link: Link | None
    entity: int = 0  # From 1, in order of first mention.
    refers: bool = True


Clash = Callable[[Placed, Placed], bool]


def same_entity(one: Placed, other: Placed) -> bool:
    return one.entity == other.entity


def one_word(text: str) -> str:
    return re.sub(r"\s+", "_", text) or "_"


class Names:
    """Gives each document a name of its own, where a format's rules make two keys alike."""

    def __init__(self) -> None:
        self.taken: set[str] = set()

    def unique(self, name: str) -> str:
        candidate, number = name, 1
        while candidate.casefold() in self.taken:
            candidate = f"{name}_{(number := number + 1)}"
        self.taken.add(candidate.casefold())
        return candidate


class Layout:
    """`clash` says which crossing mentions the format cannot write; `non_referring`, if it holds NR and PR."""

    def __init__(
        self, document: DocumentRecord, losses: Losses, clash: Clash | None, non_referring: bool = False
    ) -> None:
        self.text, self.losses = document.text, losses
        self.tokens: list[list[int]] = document.data["tokens"]
        self.words = [self.text[start:end] for start, end in self.tokens]
        self.tags: list[str] = document.data.get("tags") or [""] * len(self.words)
        self.paragraphs = set(document.data["paragraphs"])
        candidates = self._mentions(document, non_referring)
        self._entity_of = {mention_name(each.key): each.entity for each in candidates}
        self.mentions = self._writable(candidates, clash)  # In reading order, the enclosing one first.
        self._sentences: list[int] = document.data["sentences"]
        self.opening: dict[int, list[Placed]] = {}  # By first word, the outermost first.
        self.closing: dict[int, list[Placed]] = {}  # Longer mentions by last word, the innermost first.
        for mention in self.mentions:
            self.opening.setdefault(mention.start, []).append(mention)
        for mention in reversed(self.mentions):
            if mention.end - mention.start > 1:
                self.closing.setdefault(mention.end - 1, []).append(mention)

    def sentences(self) -> Iterator[tuple[int, int]]:
        """Token ranges, joined where a mention spans two, as readers of these formats require."""
        starts, reach, sentence_starts = [], 0, set(self._sentences)
        for at in range(len(self.words)):
            if at in sentence_starts and at >= reach:
                starts.append(at)
            reach = max(reach, self.opening[at][0].end) if at in self.opening else reach
        self.losses[JOINED] += len(sentence_starts) - len(starts)
        return ranges(starts, len(self.words))

    def sentence_text(self, first: int, last: int) -> str:
        return "".join(one_word(self.words[at]) + " " * self.spaced(at) for at in range(first, last)).strip()

    def spaced(self, at: int) -> bool:
        return at + 1 == len(self.tokens) or self.tokens[at][1] < self.tokens[at + 1][0]

    def split_links(self) -> list[Placed]:
        return [each for each in self.mentions if each.link and len(each.link.antecedents) > 1]

    def parts(self) -> dict[int, list[int]]:
        """Each plural entity's split antecedents. One that would be a part of itself is left out."""
        written = {mention.entity for mention in self.mentions if mention.refers}
        parts = {}
        for mention in self.split_links():
            names = mention.link.antecedents if mention.link and mention.refers else ()
            entities = {self._entity_of.get(name, 0) for name in names}
            if len(entities) > 1 and entities <= written:
                parts[mention.entity] = sorted(entities)
        while True:
            try:
                TopologicalSorter(parts).prepare()
                break
            except CycleError as cycle:
                del parts[cycle.args[1][0]]
        self.losses[f"{SPLIT} that are not two or more other entities"] += len(self.split_links()) - len(
            parts
        )
        return parts

    def _mentions(self, document: DocumentRecord, non_referring: bool) -> list[Placed]:
        items = sorted(document.items, key=lambda item: (item.data["start"], -item.data["end"], item.hidden))
        answers = {item.key: item.result.answers if item.result else () for item in items}
        # A hidden markable counts only once a visible one, or one that counts, refers back to it.
        hidden = {mention_name(item.key): item.key for item in items if item.hidden}
        live = [item.key for item in items if not item.hidden]
        for key in live:
            if (link := settled(answers[key])) and link.relation == "DO":
                live += [hidden.pop(name) for name in link.antecedents if name in hidden]
        items = [item for item in items if mention_name(item.key) not in hidden]
        groups = chains({item.key: answers[item.key] for item in items})
        entities = {key: number for number, group in enumerate(groups, 1) for key in group}

        mentions, pseudo = [], len(groups)
        for item in items:
            link, data = settled(answers[item.key]), item.data
            mention = Placed(item.key, data["start"], data["end"], data["head"], link)
            if link is None and answers[item.key]:
                self.losses[TIED if len(answers[item.key]) > 1 else MALFORMED] += 1
            if item.key in entities:
                mention.entity = entities[item.key]
            elif link and non_referring:
                mention.entity, mention.refers = (pseudo := pseudo + 1), False
            else:
                if link or not answers[item.key]:
                    self.losses[
                        {"NR": NON_REFERRING, "PR": PROPERTIES}[link.relation] if link else UNANSWERED
                    ] += 1
                continue
            mentions.append(mention)
        return mentions

    def _writable(self, mentions: list[Placed], clash: Clash | None) -> list[Placed]:
        kept: list[Placed] = []
        unclosed: list[Placed] = []
        for mention in mentions:
            unclosed = [each for each in unclosed if each.end > mention.start]
            if kept and (kept[-1].start, kept[-1].end) == (mention.start, mention.end):
                self.losses[SAME_WORDS] += 1
            elif clash and any(each.end < mention.end and clash(each, mention) for each in unclosed):
                self.losses[CROSSING] += 1
            else:
                kept.append(mention)
                unclosed.append(mention)
        return kept
