"""RDF, parsed by rdflib straight into nodes, in the file's order."""

import logging
from pathlib import Path
from typing import Any, Self

from rdflib import BNode, Graph, Literal
from rdflib.plugins.parsers.notation3 import BadSyntax

from crowdgame.formats.decoding import check_text
from crowdgame.formats.open_annotation.nodes import Link, Nodes, term
from crowdgame.formats.records import BadFile

_BASE = "http://relative.invalid/"  # Taken off again, so that an id such as Ph12 stays as it is.

# rdflib logs a traceback for each ill-typed literal, which the reader reports in its own words.
logging.getLogger("rdflib.term").setLevel(logging.ERROR)


def _id(node: str) -> str:
    return f"_:{node}" if isinstance(node, BNode) else str(node).removeprefix(_BASE)


class _Sink(Graph):
    def __init__(self) -> None:
        super().__init__(bind_namespaces="none")
        self.nodes = Nodes()

    def add(self, triple: Any) -> Self:
        subject, predicate, value = triple
        text = str(value) if isinstance(value, Literal) else Link(_id(value))
        check_text(f"{subject}{text}", "")
        self.nodes.setdefault(_id(subject), {}).setdefault(term(str(predicate)), []).append(text)
        return self


def parse_rdf(content: str | bytes, syntax: str, path: Path, line: int = 1) -> Nodes:
    sink = _Sink()
    try:
        sink.parse(data=content, format=syntax, publicID=_BASE)
    except BadFile as error:
        raise BadFile(path, error.cause) from None
    except BadSyntax as error:
        raise BadFile(path, "This is not valid Turtle.", line + error.lines) from None
    except Exception:  # rdflib raises many types on bad input, and RecursionError on deep nesting.
        raise BadFile(path, "This is not valid RDF, or it is nested too deep.") from None
    return sink.nodes
