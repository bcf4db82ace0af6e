"""The names that the writers and the reader share."""

import re
from urllib.parse import quote, unquote

from crowdgame.formats.album import is_web_address

CONTEXT = "http://www.w3.org/ns/anno.jsonld"
OWN = "urn:crowdgame:terms:"  # Written in full, so that the W3C's context is the only one needed.

# An artwork's facts, as properties. The prefixes are those of the W3C's context.
FACTS = {
    "creator": "dc:creator",
    "date": "dc:date",
    "credit": "schema:creditText",
    "rights": "dc:rights",
    "topic": "dc:subject",
    "catalogue": "dc:description",
    "url": "schema:url",
}

_MINTED = re.compile(r"urn:crowdgame:project:[^:]*:(?:artwork|player|reviewer):([^:]*)")


def mint(slug: str, what: str, key: str) -> str:
    return f"urn:crowdgame:project:{slug}:{what}:{quote(key, safe='')}"


def key_of(iri: str) -> str | None:
    """The key that one of our own IRIs was minted from."""
    minted = _MINTED.fullmatch(iri)
    return unquote(minted[1]).replace("\0", "") if minted else None


def address_iri(address: str) -> str:
    """A web address with what no IRI may hold escaped, or nothing for any other text."""
    return quote(address, safe=":/?#@!$&'()*+,;=%") if is_web_address(address) else ""
