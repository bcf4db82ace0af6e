"""A vocabulary's term list, such as an extract of the AAT or Wikidata."""

import re
from itertools import chain
from pathlib import Path

from annotation.kinds.tagging.kind import normalise
from crowdgame.formats.album import is_web_address
from crowdgame.formats.records import BadFile
from crowdgame.formats.tables import read_table
from crowdgame.formats.wording import quoted

ROLES = {
    "term": "term preflabel preferredterm label itemlabel name tag keyword",
    "uri": "uri url iri termuri aaturi aaturl aat aatid wikidatauri wikidataurl wikidata qid item subject link id",
}
_SHORT_FORMS = {
    "http://www.wikidata.org/entity/": re.compile(r"(?:wd:)?(Q\d+)"),
    "http://vocab.getty.edu/aat/": re.compile(r"(?:aat:)?(300\d{6})"),
}


def read_terms(path: Path) -> dict[str, str]:
    """Each term, spelt as a tag would be, with its URI. Of a term's several URIs the first is kept."""
    table = read_table(path, ROLES)
    columns, rows = table.columns(ROLES), table.rows
    addresses = [at for at, name in enumerate(table.header) if _uri(name)]
    if len(table.header) == 2 and len(addresses) == 1:  # There is no header.
        columns = {"uri": addresses[0], "term": 1 - addresses[0]}
        rows = chain([(table.line, table.header)], rows)
    table.require(columns, "term", "uri")
    terms: dict[str, str] = {}
    for line, cells in rows:
        term, given = normalise(cells[columns["term"]]), cells[columns["uri"]].strip()
        if not term:
            raise BadFile(path, "The row has no term.", line)
        if not (uri := _uri(given)):
            cause = (
                f"The URI {quoted(given)} is no http(s) address, Wikidata id (Q140) or AAT id (300310388)."
            )
            raise BadFile(path, cause, line)
        terms.setdefault(term, uri)
    return terms


def _uri(given: str) -> str:
    for base, pattern in _SHORT_FORMS.items():
        if short := pattern.fullmatch(given):
            return base + short[1]
    address = given.removeprefix("<").removesuffix(">")
    return address if is_web_address(address) else ""
