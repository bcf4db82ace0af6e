"""Nested noun phrases from tagged words: a chunk grammar finds each core, and rules attach what follows."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from annotation.kinds.anaphora.english.tagger import ADJECTIVES, FINITE, INDEFINITES, NOUNS, plain
from annotation.kinds.anaphora.tokens import Span, ranges

_GRAMMAR = r"""
NP: {<PRP|EX|ALONE>}
    {<PDT>?<DT|PRP\$>?<\$>?(<JJ><,|CC><JJ>|<RB>?<JJ.?|CD>){0,8}<NN.*>(<NN.*|CD>|<JJ><NN.*>){0,12}}
    {<DT|PRP\$><RB>?<JJ.?>{0,4}<CD|JJ.?>}
    {<\$>?<CD>{1,6}}
    {<DT|PRP\$>}
"""
_STANDS_ALONE = frozenset("this that these those all both each some any another either neither".split())
_QUANTIFIERS = frozenset("many much most few several more".split())
_TIMES = frozenset("today yesterday tomorrow tonight".split())
_RELATIVES = frozenset("who whom whose which".split())
_CLAUSE_ENDS = frozenset({",", ".", ":", "''", "CC", "-LRB-", "-RRB-", "WRB"})
_CONJUNCTIONS = frozenset("because although though while if unless until till whereas so than".split())
_ATTACHING = frozenset("in on from with for at about between".split())
_LONGEST_STRETCH = 250  # Text with no full stops is taken in pieces, so that time stays linear.


@cache
def _chunker() -> Any:
    from nltk import RegexpParser

    return RegexpParser(_GRAMMAR)


def find_markables(words: Sequence[str], tags: Sequence[str], sentences: Sequence[int]) -> list[Span]:
    """In reading order, with an enclosing markable before those inside it. No two spans cross."""
    found: dict[tuple[int, int], int] = {}
    for first, last in ranges(sentences, len(words)):
        for start in range(first, last, _LONGEST_STRETCH):
            end = min(start + _LONGEST_STRETCH, last)
            for span in _Sentence(words[start:end], tags[start:end]).markables():
                found.setdefault((start + span.start, start + span.end), start + span.head)
    return [Span(*span, found[span]) for span in sorted(found, key=lambda span: (span[0], -span[1]))]


class _Sentence:
    def __init__(self, words: Sequence[str], tags: Sequence[str]) -> None:
        # Padded, so that looking past either end finds a boundary.
        self.words = [*map(plain, words), "", ""]
        self.tags = [*tags, ".", "."]
        self.length = len(words)
        self.found: list[Span] = []

    def markables(self) -> list[Span]:
        cores = self._with_possessors(list(self._cores()))
        # From the right, so that whatever a phrase takes in is already complete.
        phrases: dict[int, Span] = {}
        for core in reversed(cores):
            phrases[core.start] = core._replace(end=self._extent(core, phrases))
        self.found += phrases.values()
        self._coordinate(phrases)
        return self.found

    def _chunk_tag(self, at: int) -> str:
        word, tag, after = self.words[at], self.tags[at], self.tags[at + 1]
        if word in INDEFINITES or (word in _TIMES and after != "POS"):
            return "ALONE"
        if word in _QUANTIFIERS and self.words[at + 1] == "of" and self.tags[at - 1] not in ("DT", "RB"):
            return "ALONE"
        if word in ("all", "both", "half", "such") and after in ("DT", "PRP$"):
            return "PDT"
        if tag in ("VBN", "VBG") and after in NOUNS and self.tags[at - 1] in ADJECTIVES | {"DT", "CD"}:
            return "JJ"
        if tag == "VBN" and after in NOUNS and self.tags[at - 1] == "IN":
            return "JJ"
        if tag in ("RB", "RBR", "RBS"):  # Only inside a phrase: "a very old man", but not "is very old news".
            return "RB" if self.tags[at - 1] in ("DT", "PRP$", "POS") else "X"
        return tag if tag.rstrip("$").isalpha() or tag in ("$", ",") else "X"

    def _cores(self) -> Iterator[Span]:
        for chunk in _chunker().parse([(at, self._chunk_tag(at)) for at in range(self.length)]):
            if isinstance(chunk, tuple):
                continue
            start, last = chunk[0][0], chunk[-1][0]
            if start == last and self.tags[start] == "DT" and not self._is_pronoun(start):
                continue
            nouns = [at for at, tag in chunk if tag in NOUNS]
            if self.tags[start] == "PRP$" or (last > start and self.tags[start + 1] == "PRP$"):
                owner = start if self.tags[start] == "PRP$" else start + 1
                self.found.append(Span(owner, owner + 1, owner))
            yield Span(start, last + 1, nouns[-1] if nouns else last)

    def _is_pronoun(self, at: int) -> bool:
        word = self.words[at]
        if word in ("this", "that", "these", "those"):
            return True
        floating = self.tags[at - 1] == "PRP" or self.words[at - 1] == "at"
        complete = self.words[at + 1] in ("of", "that", "who") or self.tags[at + 1] in FINITE | {".", ","}
        return word in _STANDS_ALONE and complete and not floating

    def _with_possessors(self, cores: list[Span]) -> list[Span]:
        """Join "the wolf" + "'s" + "throat", keeping "the wolf 's" as a markable inside."""
        joined: list[Span] = []
        for core in cores:
            if joined and joined[-1].end == core.start and self.tags[core.start - 1] == "POS":
                self.found.append(owner := joined.pop())
                core = core._replace(start=owner.start)
            joined.append(core._replace(end=core.end + (self.tags[core.end] == "POS")))
        return joined

    def _extent(self, core: Span, phrases: dict[int, Span]) -> int:
        """Where a phrase ends, with its prepositional phrase or relative clause."""
        end, word, tag = core.end, self.words[core.end], self.tags[core.end]
        if self.tags[core.head] in ("PRP", "PRP$", "EX"):
            return end
        if word == "else":
            return end + 1
        following = phrases.get(end + 1)
        if following and word == "of":
            return following.end
        # Before the verb, a prepositional phrase has nothing else to attach to.
        if following and word in _ATTACHING and self._opens_clause(core.start):
            return following.end if self.tags[following.end] in FINITE else end
        if word in _RELATIVES or tag == "WDT" or (tag == "IN" and self.words[end + 1] in _RELATIVES):
            return self._clause_end(end + 1, phrases)
        if word == "that" and self.tags[end + 1] == "PRP" and self.tags[core.head] in NOUNS:
            return self._clause_end(end + 1, phrases)
        if word == "," and self.words[end + 1] in _RELATIVES:
            return self._clause_end(end + 2, phrases)
        return end

    def _opens_clause(self, at: int) -> bool:
        return self.tags[at - 1] in _CLAUSE_ENDS or self.words[at - 1] in _CONJUNCTIONS | {"that", "as"}

    def _clause_end(self, at: int, phrases: dict[int, Span]) -> int:
        """A relative clause runs to punctuation, a conjunction or the main clause's verb."""
        has_verb = False
        while at < self.length and self.tags[at] not in _CLAUSE_ENDS and self.words[at] not in _CONJUNCTIONS:
            if at in phrases:
                at = phrases[at].end
                continue
            in_verb_group = self.tags[at - 1].startswith(("VB", "MD", "TO", "RB"))
            if has_verb and self.tags[at] in FINITE and not in_verb_group:
                break
            has_verb |= self.tags[at].startswith(("VB", "MD"))
            at += 1
        return at

    def _coordinate(self, phrases: dict[int, Span]) -> None:
        """Add "cake and wine" and "Ann, Bo and Cy", but not the middle of "ate cake and Bo left"."""
        taken = 0
        for start in sorted(phrases):
            first = last = phrases[start]
            if start < taken:
                continue
            while self.words[last.end] == "," and last.end + 1 in phrases:
                last = phrases[last.end + 1]
            link = last.end + (last is not first and self.words[last.end] == ",")
            if self.words[link] not in ("and", "or") or (final := phrases.get(link + 1)) is None:
                continue
            verb = self.tags[final.end + (self.tags[final.end] == "RB")]
            if (verb in FINITE or verb == "VBN") and not self._opens_clause(start):
                continue
            if not any(each.start < start < each.end < final.end for each in self.found):
                self.found.append(Span(start, taken := final.end, first.head))
