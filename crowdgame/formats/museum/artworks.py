"""Tables for the tagging kind: a catalogue of artworks, or else tags or players' profiles."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from crowdgame.formats.album import file_stem, is_web_address
from crowdgame.formats.museum import profiles, tags
from crowdgame.formats.records import DocumentRecord, ItemRecord, Notice, ReadOptions, Record
from crowdgame.formats.tables import Table, read_table
from crowdgame.formats.tabular import picture_column
from crowdgame.formats.tabular.header import plain
from crowdgame.formats.tabular.objects import Nested
from crowdgame.formats.tabular.values import MISSING
from crowdgame.formats.wording import counted, listed

FACTS = {
    "creator": "creator artist artistdisplayname allartists artistname artists maker artistmaker painter"
    " author contributors",
    "date": "date objectdate datetext datedisplay dated datecreated year publicationcreation",
    "credit": "credit creditline attribution",
    "rights": "rights rightsandreproduction thumbnailcopyright copyright licence license",
    "topic": "topic classification department category genre",
}
ROLES = {
    "id": "id objectid artworkid item itemid identifier key objectnumber accessionnumber acno inventorynumber"
    " objectno accessionno inventoryno invno invnr",
    "title": "title objecttitle name objectname",
    "image": picture_column.HEADERS,
    **FACTS,
}
LINK = {"url": "url linkresource objecturl sourceurl link permalink"}

_ALIASES = {"item": "task", "tag": "label", "player": "worker", "user": "worker"}
_HOUSEKEEPING = re.compile(
    r"dimension|repository|accession|acquisition|gallery|metadata|gender|contributor|constituent|additionalimages"
    r"|^artist|^(units|acno|finberg|daterange)$|(url|number|count)$"
)
_DESCRIBES_NOTHING = re.compile(r"[\W\d_]*|true|false|https?://\S*", re.IGNORECASE)
_NAMES = ("name", "title", "label", "term", "value", "fc")


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    chosen = {_ALIASES.get(role, role): name for role, name in options.columns.items() if name}
    chosen.setdefault("task", chosen.get("id", ""))
    files = {"": picture_column.FILE_HEADERS}
    table = read_table(path, ROLES, LINK, files, tags.ROLES, profiles.ROLES, chosen=chosen)
    if tags.holds_tags(table):
        yield from tags.read_tags(table, options)
    elif profiles.holds_profiles(table):
        yield from profiles.read_profiles(table)
    else:
        yield from _catalogue(table)
    yield from table.notices


def _catalogue(table: Table) -> Iterator[Record]:
    columns = table.columns(ROLES)
    picture_column.find_pictures(table, columns)
    columns |= {role: at for role, at in table.columns(LINK).items() if at not in columns.values()}
    if "image" not in columns and not {"id", "title"} <= columns.keys():
        raise table.lacks("'image' column for artworks, and no 'tag' column for tags")
    descriptive = [at for name, at in table.others(columns) if not _HOUSEKEEPING.search(plain(name))]
    # Where the best column for a topic is empty, the next one that the table has stands in.
    topics = [at for name in FACTS["topic"].split() for at in descriptive if plain(table.header[at]) == name]
    references: dict[str, str] = {}
    missing: list[str] = []
    for number, (line, cells) in enumerate(table.rows, 1):
        found = {role: words(cells[at]) for role, at in columns.items()}
        image = "" if found.get("image", "").lower() in MISSING else found["image"]
        key = found.get("id") or _picture_key(image, references) or f"{table.path.stem}-{number}"
        if "image" in columns and not image:
            missing.append(key)
            continue
        found["topic"] = found.get("topic") or next(
            (topic for at in topics if (topic := words(cells[at]))), ""
        )
        data = facts(found, [words(cells[at]) for at in descriptive if cells[at]])
        yield DocumentRecord(key, found.get("title", ""), "", data, image, items=[ItemRecord(key)], line=line)
    if "id" not in columns:
        yield Notice(f"{table.path.name} has no id column, so artworks are named by their pictures or rows.")
    if missing:
        yield Notice(
            f"{table.path.name}: left out {counted(len(missing), 'row')} with no picture: {listed(missing)}."
        )
    if "image" not in columns:
        yield Notice(
            f"{table.path.name} has no image column, so each artwork needs a picture file named by its id."
        )


def facts(found: Mapping[str, str], descriptions: list[str]) -> dict[str, Any]:
    """An artwork's document data."""
    catalogue = "\n".join(
        dict.fromkeys(text for text in descriptions if not _DESCRIBES_NOTHING.fullmatch(text))
    )
    url = found.get("url", "")
    data = {role: found.get(role) for role in FACTS} | {
        "catalogue": catalogue,
        "url": url * is_web_address(url),
    }
    return {name: value for name, value in data.items() if value}


def words(cell: str) -> str:
    """A cell's text. Of a list or an object, such as a tree of subjects, the names in it."""
    return "; ".join(_names(cell.value)) if isinstance(cell, Nested) else cell.strip()


def _names(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _names(each)
    elif isinstance(value, dict):
        for name, each in value.items():
            if name in _NAMES or not isinstance(each, str):
                yield from _names(each)


def _picture_key(image: str, references: dict[str, str]) -> str:
    """The key that the picture file would get on its own, so that the two imports meet."""
    if not image or is_web_address(image):
        return ""
    stem = file_stem(image)
    return stem if references.setdefault(stem, image) == image else image
