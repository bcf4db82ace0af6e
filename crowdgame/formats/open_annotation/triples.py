"""RDF, parsed by Oxigraph straight into nodes, in the file's order."""

from pathlib import Path

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from crowdgame.formats import limits
from crowdgame.formats.open_annotation.nodes import Link, Nodes, term
from crowdgame.formats.records import BadFile

_BASE = "http://relative.invalid/"  # Taken off again, so that an id such as Ph12 stays as it is.
_MOST_TRIPLE_TERMS = 500
_MOST_GROWTH = 50


def _text(node: object) -> str:
    if isinstance(node, NamedNode):
        return Link(node.value.removeprefix(_BASE))
    if isinstance(node, Literal):
        return node.value
    return Link(f"_:{node.value}") if isinstance(node, BlankNode) else ""


def parse_rdf(content: str | bytes, syntax: RdfFormat, path: Path, line: int = 1) -> Nodes:
    """`line` is where the content starts in its file."""
    # Oxigraph overflows the stack on deeply nested triple terms, which no annotation needs.
    if isinstance(content, str) and content.count("<<(") > _MOST_TRIPLE_TERMS:
        raise BadFile(path, f"It has more than {_MOST_TRIPLE_TERMS:,} triple terms, written <<( )>>.")
    nodes, room = Nodes(), limits.MB + _MOST_GROWTH * len(content)
    try:
        # Lenient, because published files have spaces in their IRIs.
        for subject, predicate, value, _ in parse(content, syntax, base_iri=_BASE, lenient=True):
            name, property, text = _text(subject), predicate.value, _text(value)
            if "\0" in name or "\0" in text:
                raise BadFile(path, "It holds a NUL character, which cannot be stored.")
            if (room := room - len(name) - len(text) - len(property)) < 0:
                raise BadFile(path, f"Its prefixes make it over {_MOST_GROWTH} times as long.")
            nodes.setdefault(name, {}).setdefault(term(property), []).append(text)
    except SyntaxError as error:
        cause = f"This is not valid {syntax.name}: {error.msg.split(': ', 1)[-1][:200].rstrip('.')}."
        raise BadFile(path, cause, error.lineno and line + error.lineno - 1) from None
    return nodes
