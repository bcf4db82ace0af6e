"""Open Annotation in RDF/XML, as the Steve.museum tags were released."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree
from pyoxigraph import RdfFormat

from crowdgame.formats.open_annotation.reading import Reading
from crowdgame.formats.open_annotation.triples import parse_rdf
from crowdgame.formats.records import ReadOptions, Record
from crowdgame.formats.safe_xml import parse_xml


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    # Oxigraph sees the XML only after its entities have been expanded safely.
    content = etree.tostring(parse_xml(path), encoding="utf-8")
    return Reading(path, options).whole([parse_rdf(content, RdfFormat.RDF_XML, path)])
