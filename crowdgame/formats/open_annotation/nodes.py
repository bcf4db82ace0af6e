"""A small graph that JSON-LD, Turtle and RDF/XML are all read into."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from crowdgame.formats import limits
from crowdgame.formats.decoding import open_text
from crowdgame.formats.records import BadFile
from crowdgame.formats.tabular.header import plain

# The drafts' and the RDF vocabulary's names, to those of the JSON-LD context.
_SAME = {
    "hasbody": "body",
    "hastarget": "target",
    "hassource": "source",
    "haspurpose": "purpose",
    "motivatedby": "motivation",
    "annotatedby": "annotator",
    "annotated": "created",
    "annotatedat": "created",
    "chars": "value",
    "on": "target",
    "resource": "body",
}
# Under the W3C's context and IIIF's, the strings in these are IRIs.
_LINKS = frozenset(("body", "target", "source", "creator", "items", "resource", "on", "default"))
_PARAGRAPH_LINES = 5000


class Link(str):
    """The id of a node, as opposed to a literal."""

    __slots__ = ()


def many(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


@lru_cache(maxsize=1024)
def term(name: str) -> str:
    """A property or class without its namespace, since files in use mix three for one vocabulary."""
    local = plain(re.split("[#/:]", name)[-1])
    return _SAME.get(local, local)


class Nodes(dict[str, dict[str, list[str]]]):
    """Each node's values by property, by the node's id."""

    @classmethod
    def from_json(cls, value: Any) -> Self:
        nodes = cls()
        nodes.add_json(value)
        return nodes

    def add_json(self, value: Any, links: bool = False) -> list[str]:
        """Add JSON-LD that uses the W3C's terms or full IRIs, and return what stands for it in its parent."""
        # A JSON-LD processor would need each file's remote contexts, which are never fetched.
        if isinstance(value, str):
            return [Link(value) if links else value]
        if isinstance(value, list):
            return [each for element in value for each in self.add_json(element, links)]
        if not isinstance(value, dict):
            return [] if value is None else [str(value).lower()]
        if "@value" in value or "@list" in value:
            return self.add_json(value.get("@value", value.get("@list")))
        name = value.get("id") or value.get("@id")
        name = name if isinstance(name, str) else f"_: {len(self)}"  # No label in a file has a space.
        node = self.setdefault(name, {})
        for key, inner in value.items():
            if key not in ("id", "@id", "@context"):
                node.setdefault(term(key), []).extend(self.add_json(inner, key in _LINKS))
        return [Link(name)]

    def all(self, name: str, term: str) -> list[str]:
        return self[name].get(term, []) if name in self else []

    def one(self, name: str, *terms: str) -> str:
        node = self.get(name, {})
        for each in terms:
            if values := node.get(each):
                return values[0]
        return ""

    def says(self, name: str, property: str, *terms: str) -> bool:
        return any(term(value) in terms for value in self.all(name, property))


def paragraphs(path: Path) -> Iterator[tuple[int, list[str]]]:
    """(First line's number, lines) for runs of some thousand lines that end at an empty one."""
    start, size = 1, 0
    lines: list[str] = []
    with open_text(path) as stream:
        for line in stream:
            lines.append(line)
            if (size := size + len(line)) > 4 * limits.MAX_TEXT_BYTES:
                raise BadFile(
                    path, f"One artwork takes over {limits.megabytes(4 * limits.MAX_TEXT_BYTES)}.", start
                )
            if line == "\n" and len(lines) >= _PARAGRAPH_LINES:
                yield start, lines
                start, size, lines = start + len(lines), 0, []
    yield start, lines
