"""From a file's words and chains to records."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from annotation.kinds.anaphora.answers import link
from annotation.kinds.anaphora.english.grammar import find_markables
from annotation.kinds.anaphora.english.tagger import looks_english, tag
from annotation.kinds.anaphora.heads import head_by_parents, head_by_tags
from annotation.kinds.anaphora.tokens import is_english, join_words
from crowdgame.formats.records import (
    BadFile,
    DocumentRecord,
    ItemRecord,
    Notice,
    ReadOptions,
    Record,
    ReviewRecord,
)


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    entity: str = ""  # Empty where the file does not say what it refers to.
    head: int | None = None
    relation: str = ""  # NR, or PR for a property of `entity`. Otherwise the chain decides.
    explanation: str = ""


@dataclass
class Draft:
    """A document as a reader collects it."""

    key: str
    line: int | None = None
    title: str = ""
    text: str = ""  # With `tokens`, where the file holds running text.
    tokens: list[list[int]] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    parents: list[int | None] = field(default_factory=list)  # Each word's dependency head; -1 for a root.
    glued: set[int] = field(default_factory=set)  # Words with no space after them.
    sentences: list[int] = field(default_factory=list)
    paragraphs: list[int] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    parts: dict[str, list[str]] = field(default_factory=dict)  # A plural entity's split antecedents.
    reviewer: str = "source"
    remarks: Counter[str] = field(default_factory=Counter)  # What could not be taken as it stood.

    @property
    def linked(self) -> bool:
        entities = [mention.entity for mention in self.mentions if mention.entity]
        return len(set(entities)) < len(entities) or bool(self.parts)

    def document(self, file: str, language: str, gold: bool = False) -> DocumentRecord:
        paragraphs = self._starts(self.paragraphs)
        sentences = self._starts(self.sentences + paragraphs)
        text, tokens = (
            (self.text, self.tokens) if self.text else join_words(self.words, paragraphs, self.glued)
        )
        data = {"tokens": tokens, "sentences": sentences, "paragraphs": paragraphs}
        tags = self.tags if any(self.tags) else tag(self.words, sentences) if is_english(language) else []
        mentions = self._distinct_mentions()
        items = [
            ItemRecord(f"ne{number}", {"start": each.start, "end": each.end, "head": self._head(each, tags)})
            for number, each in enumerate(mentions, 1)
        ]
        if gold:
            for item, mention, answer in zip(items, mentions, self._answers(mentions), strict=True):
                if answer:
                    item.reviews.append(ReviewRecord(self.reviewer, answer, explanation=mention.explanation))
        extra = {"tags": tags} if tags else {}
        return DocumentRecord(
            self.key, self.title, text, data | extra, items=items, file=file, line=self.line
        )

    def find_english_markables(self) -> None:
        sentences = self._starts(self.sentences)
        self.tags = tag(self.words, sentences)
        spans = find_markables(self.words, self.tags, sentences)
        self.mentions = [Mention(start, end, head=head) for start, end, head in spans]

    def _starts(self, starts: list[int]) -> list[int]:
        return sorted({0, *(start for start in starts if start < len(self.words))})

    def _distinct_mentions(self) -> list[Mention]:
        """In reading order. Players cannot tell two markables over the same words apart."""
        by_span: dict[tuple[int, int], Mention] = {}
        for mention in self.mentions:
            if by_span.setdefault((mention.start, -mention.end), mention) is not mention:
                self.remarks["Left out mentions that repeat the words of another"] += 1
        return [by_span[span] for span in sorted(by_span)]

    def _head(self, mention: Mention, tags: list[str]) -> int:
        for head in (mention.head, head_by_parents(self.parents, mention.start, mention.end)):
            if head is not None and mention.start <= head < mention.end:
                return head
        return head_by_tags(tags, mention.start, mention.end)

    def _answers(self, mentions: list[Mention]) -> Iterator[str]:
        """DN for an entity's first mention, then DO with the closest one before, as players are asked."""
        named = [(f"ne{number}", mention) for number, mention in enumerate(mentions, 1)]
        first = {each.entity: key for key, each in reversed(named) if not each.relation}
        latest: dict[str, str] = {}
        for key, mention in named:
            entity = mention.entity
            if mention.relation == "NR":
                yield "NR"
            elif mention.relation == "PR":
                yield str(link("PR", [latest.get(entity) or first[entity]]))
            elif not entity:
                yield ""
            else:
                sources = [entity] if entity in latest else self.parts.get(entity, [])
                antecedents = [latest.get(each) or first[each] for each in sources if each in first]
                # One part alone would join the whole to that part's chain.
                enough = entity in latest or (len(set(antecedents)) > 1 and key not in antecedents)
                yield str(link("DO", antecedents)) if enough else "DN"
                latest[entity] = key


def gold_notice(path: Path, what: str, options: ReadOptions) -> Notice:
    if options.gold or options.training:
        return Notice(f"{path.name}: its {what} were taken as gold.")
    return Notice(
        f"{path.name}: its markables were taken and its {what} left out, so that players answer them. "
        "Import it as gold or as training to keep them."
    )


def records(path: Path, drafts: Iterable[Draft], options: ReadOptions) -> Iterator[Record]:
    """The documents of a file of chains, and notices of what became of the chains."""
    drafts = (draft for draft in drafts if draft.words)
    # A parser's list of mentions looks like singletons, so documents wait until the file shows a link.
    waiting, linked = [], False
    for draft in drafts:
        waiting.append(draft)
        if linked := draft.linked:
            break
    if not waiting:
        raise BadFile(path, "There are no words in it.")
    if linked:
        yield gold_notice(path, "chains", options)
    elif any(draft.mentions for draft in waiting):
        yield Notice(f"{path.name}: its markables were taken. It links none of them, so it has no gold.")
    elif is_english(options.language) and looks_english(waiting[0].words):
        for draft in waiting:
            draft.find_english_markables()
        yield Notice(f"{path.name}: it marks no mentions, so markables were found as in plain text.")
    else:
        raise BadFile(path, "It marks no mentions, and they can be found only in English.")

    keys, remarks = set(), Counter[str]()
    for draft in chain(waiting, drafts):
        if draft.key in keys:
            raise BadFile(path, f"An earlier document has the same id, “{draft.key}”.", draft.line)
        keys.add(draft.key)
        yield draft.document(path.name, options.language, linked and (options.gold or options.training))
        remarks += draft.remarks
    for remark, count in remarks.items():
        yield Notice(f"{path.name}: {remark[0].lower()}{remark[1:]} ({count:,}).")
