"""W3C Web Annotation in Turtle: the same graph as the JSON-LD, written without holding it in memory.

Oxigraph's writer is not used: it cannot leave the breaks between artworks by which the reader streams a file.
"""

from collections.abc import Iterator
from functools import cache
from json.encoder import encode_basestring
from pathlib import Path
from typing import Any, BinaryIO

from pyoxigraph import RdfFormat

from crowdgame.formats.decoding import read_head, read_text
from crowdgame.formats.open_annotation.describing import Description, Node
from crowdgame.formats.open_annotation.nodes import Nodes, paragraphs
from crowdgame.formats.open_annotation.reading import Reading
from crowdgame.formats.open_annotation.triples import parse_rdf
from crowdgame.formats.open_annotation.vocabulary import OWN
from crowdgame.formats.records import BadFile, Corpus, ReadOptions, Record

PREFIXES = {
    "as": "http://www.w3.org/ns/activitystreams#",
    "cg": OWN,
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "oa": "http://www.w3.org/ns/oa#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
_BANNER = "# W3C Web Annotations from crowdgame, with a paragraph for each artwork.\n"
_PREFIX_LINES = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items())
_END = "# End."

# What the W3C's JSON-LD context says of the terms that we use.
_TERMS = {
    "type": "a",
    "body": "oa:hasBody",
    "target": "oa:hasTarget",
    "source": "oa:hasSource",
    "motivation": "oa:motivatedBy",
    "purpose": "oa:hasPurpose",
    "creator": "dcterms:creator",
    "created": "dcterms:created",
    "rights": "dcterms:rights",
    "value": "rdf:value",
    "label": "rdfs:label",
    "nickname": "foaf:nick",
    "Person": "foaf:Person",
    "AnnotationCollection": "as:OrderedCollection",
    **{
        name: f"oa:{name}"
        for name in ("Annotation", "TextualBody", "SpecificResource", "tagging", "moderating")
    },
}


def write(corpus: Corpus, stream: BinaryIO) -> list[str]:
    description, total = Description(corpus), 0
    collection, page = f"<{description.id}>", f"<{description.page}>"
    stream.write(f"{_BANNER}{_PREFIX_LINES}\n{_statement(description.collection(), set())}".encode())
    named: set[str] = set()  # Whose statements are written.
    for player in description.players():
        stream.write(
            f"{_statement(player, named)}{collection} dcterms:contributor <{player['id']}> .\n".encode()
        )
    for artwork, annotations in description.artworks():
        lines = ["\n", _statement(artwork, set()), f"{collection} cg:artwork <{artwork['id']}> .\n"]
        for annotation in annotations:
            # The page's list is written link by link, since its end is not known yet.
            link = f"_:n{total - 1} rdf:rest _:n{total} . " if total else ""
            lines += [_statement(annotation, named), f"{link}_:n{total} rdf:first <{annotation['id']}> .\n"]
            total += 1
        named.discard(artwork["id"])
        stream.write("".join(lines).encode())
    count = '"{}"^^xsd:nonNegativeInteger'.format
    paging = (
        f"{collection} as:first {page} ; as:last {page} .\n"
        f"{page} a as:OrderedCollectionPage ; as:partOf {collection} ; as:startIndex {count(0)} ;\n"
        f"  as:items _:n0 .\n_:n{total - 1} rdf:rest rdf:nil .\n"
    )
    stream.write(f"\n{collection} as:totalItems {count(total)} .\n{paging if total else ''}{_END}\n".encode())
    return description.left_out()


@cache
def _name(term: str) -> str:
    if term.startswith(OWN):
        return f"cg:{term[len(OWN) :]}" if term[len(OWN) :].isidentifier() else f"<{term}>"
    return _TERMS.get(term, term)


def _statement(node: Node, named: set[str]) -> str:
    """A node's triples, and those of the named nodes inside it that are not written yet."""
    inner: list[str] = []
    pairs = _pairs(node, named, inner)
    return f"<{node['id']}> " + " ;\n  ".join(pairs) + " .\n" + "".join(inner) if pairs else ""


def _pairs(node: Node, named: set[str], inner: list[str]) -> list[str]:
    return [
        f"{_name(term)} {_object(term, value, named, inner)}"
        for term, value in node.items()
        if term not in ("id", "@context")
    ]


def _object(term: str, value: Any, named: set[str], inner: list[str]) -> str:
    if isinstance(value, str):
        if term in ("type", "motivation", "purpose"):
            return _name(value)
        if term in ("target", "source", "rights"):
            return f"<{value}>"
        # Every escape that JSON writes in a string is also Turtle's.
        return f'"{value}"^^xsd:dateTime' if term == "created" else encode_basestring(value)
    if isinstance(value, dict):
        if "id" not in value:
            return f"[ {' ; '.join(_pairs(value, named, inner))} ]"
        if value["id"] not in named:
            named.add(value["id"])
            inner.append(_statement(value, named))
        return f"<{value['id']}>"
    return f'"{value!r}"^^xsd:double' if isinstance(value, float) else str(value).lower()


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    return Reading(path, options).whole(_graphs(path))


def _graphs(path: Path) -> Iterator[Nodes]:
    if not read_head(path).startswith(_BANNER):
        yield parse_rdf(read_text(path), RdfFormat.TURTLE, path)
        return
    text = ""
    for start, lines in paragraphs(path):
        text = "".join(lines).strip() or text
        yield parse_rdf(_PREFIX_LINES + "".join(lines), RdfFormat.TURTLE, path, start - len(PREFIXES))
    if _END not in text:
        raise BadFile(path, "The file is cut short.")
