"""The bracket notation of CoNLL files: `(7` opens a mention, `7)` closes it, and `(7)` is one word."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from crowdgame.formats import limits
from crowdgame.formats.coreference.layout import Layout, Placed
from crowdgame.formats.records import BadFile

_BRACKET = re.compile(r"\|?(\(?)([^()|]+)(\)?)")


class Bracketed(NamedTuple):
    name: str
    label: str  # All that followed the opening bracket.
    start: int
    end: int


class BracketReader:
    def __init__(self, path: Path, name_of: Callable[[str], str] = str) -> None:
        self.path, self.name_of = path, name_of
        self.unclosed: dict[str, list[tuple[str, int, int]]] = {}

    def read(self, column: str, start: int, end: int, line: int) -> Iterator[Bracketed]:
        """The mentions that end at the word from `start` to `end`. An empty node has no width."""
        at = 0
        while at < len(column):
            bracket = _BRACKET.match(column, at)
            if bracket is None or not (bracket[1] or bracket[3]):
                raise BadFile(self.path, f"“{column[:60]}” is not coreference such as (1), (2 or 2).", line)
            opens, label, closes = bracket.groups()
            at, name = bracket.end(), self.name_of(label)
            if opens:
                self.unclosed.setdefault(name, []).append((label, start, line))
                if max(len(self.unclosed), len(self.unclosed[name])) > limits.MAX_DEPTH:
                    cause = f"Mentions are never closed, or nested more than {limits.MAX_DEPTH} deep."
                    raise BadFile(self.path, cause, line)
            if closes:
                name = label if not opens and label in self.unclosed else name
                if name not in self.unclosed:
                    raise BadFile(self.path, f"The mention {label[:60]}) closes but was never opened.", line)
                label, first, _ = self.unclosed[name].pop()
                if not self.unclosed[name]:
                    del self.unclosed[name]
                yield Bracketed(name, label, first, end)

    def finish(self) -> None:
        for name, [(_, _, line), *_] in self.unclosed.items():
            raise BadFile(self.path, f"The mention ({name[:60]} is never closed.", line)


def brackets(
    layout: Layout, at: int, opener: Callable[[Placed], str], closer: Callable[[Placed], str]
) -> list[str]:
    """A word's brackets, in the order that CorefUD prescribes and that nests properly."""
    closing = [f"{closer(each)})" for each in layout.closing.get(at, ())]
    starting = layout.opening.get(at, ())
    opening = [f"({opener(each)}" for each in starting if each.end > at + 1]
    single = [f"({opener(each)})" for each in starting if each.end == at + 1]
    return closing + opening + single if opening else single + closing
