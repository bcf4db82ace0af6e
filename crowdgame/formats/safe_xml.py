"""The one place where XML is parsed."""

from pathlib import Path
from typing import cast

from lxml import etree

from crowdgame.formats.limits import check_size
from crowdgame.formats.records import BadFile

Element = etree._Element


def parse_xml(path: Path) -> Element:
    """The root element of a file."""
    check_size(path)
    return parse_xml_bytes(path.read_bytes(), path.name)


def line_of(element: Element) -> int | None:
    return cast(int | None, element.sourceline)


def parse_xml_bytes(content: bytes, file: str) -> Element:
    """Expand internal entities only, and load no DTD.

    Without `huge_tree`, libxml2 refuses entity amplification and nesting deeper than 256 elements.
    """
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        load_dtd=False,
        no_network=True,
        huge_tree=False,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        # libxml2 ends a refusal with advice for programmers on lifting the limit.
        cause = str(error.msg).split(", line ")[0].split(", use XML_")[0].split(", see xml")[0].strip()
        raise BadFile(file, f"The XML cannot be read: {cause.rstrip('.')}.", error.lineno) from None
