"""A table of existing tags, one a row, with their taggers and the museum's verdicts."""

import re
from collections.abc import Iterator

from crowdgame.formats.album import file_stem, is_web_address
from crowdgame.formats.museum import profiles
from crowdgame.formats.museum.verdicts import Verdicts
from crowdgame.formats.records import DocumentRecord, Notice, PlayerRecord, ReadOptions, Record, ReviewRecord
from crowdgame.formats.tables import Table
from crowdgame.formats.tabular import decisions, picture_column
from crowdgame.formats.tabular.header import plain
from crowdgame.formats.tabular.objects import Nested

NO_ARTWORK = "no-artwork"  # The key of the placeholder for tags whose artwork is not known.
UNKNOWN_PLAYER = "unknown"
REVIEWER = "museum"

_TAGS = "tag term keyword"
_PICTURES = f"{picture_column.HEADERS} {picture_column.FILE_HEADERS}"
ROLES = decisions.ROLES | {
    "task": f"item itemid artwork artworkid object objectid objectnumber task taskid imageid mimeid {_PICTURES} id",
    "worker": profiles.PLAYERS,
    "label": f"{_TAGS} label annotation answer tags",
    "verdict": "verdict evaluation reviewedverdict review usefulness judgement judgment",
    "reviewer": "reviewer reviewerid",
    "title": "title",
    "image": picture_column.HEADERS,
}
_PROFILE = {
    role: names for role, names in profiles.ANSWERS.items() if role != "language"
}  # May be the tag's.


def holds_tags(table: Table) -> bool:
    """A column such as the Met's `Tags`, with nobody who gave them, is catalogue text."""
    people = table.columns({role: ROLES[role] for role in ("worker", "verdict")})
    return bool(table.columns({"label": ROLES["label"] if people else _TAGS}))


def placeholder(document: DocumentRecord) -> DocumentRecord:
    if document.key == NO_ARTWORK:
        document.title, document.data = "Tags with no artwork", {"placeholder": True}
    return document


def read_tags(table: Table, options: ReadOptions) -> Iterator[Record]:
    columns = table.columns(ROLES | _PROFILE)
    read, verdicts = decisions.Cells(table, columns), Verdicts(table.path, options.verdict_words)
    several = plain(table.header[columns["label"]]) == "tags"
    asked = [role for role in _PROFILE if role in columns]
    players: dict[str, PlayerRecord] = {}

    def add(document: DocumentRecord, cells: list[str]) -> None:
        item, player, word = document.items[0], read.get(cells, "worker"), read.get(cells, "verdict")
        for tag in _split(cells[columns["label"]], several):
            if (
                "worker" in columns or not word
            ):  # With no taggers, the table reviews tags that are there already.
                item.decisions.append(read.decision(cells, player or UNKNOWN_PLAYER, tag))
            if word:
                item.reviews.append(
                    ReviewRecord(read.get(cells, "reviewer") or REVIEWER, tag, verdicts(word), word)
                )
        document.title = document.title or read.get(cells, "title")
        document.image = document.image or read.get(cells, "image")
        if asked and player and player not in players:
            players[player] = profiles.player_record(player, {role: read.get(cells, role) for role in asked})

    by_picture = "task" in columns and plain(table.header[columns["task"]]) in _PICTURES.split()
    unplaced = False
    for record in decisions.grouped(table, columns, add, NO_ARTWORK):
        if isinstance(record, DocumentRecord):
            if by_picture and is_web_address(record.key):
                record.image = record.key
            elif by_picture:
                record.key = record.items[0].key = file_stem(record.key)
            unplaced |= placeholder(record).key == NO_ARTWORK
        yield record
    yield from players.values()
    yield from verdicts.notices()
    if unplaced:
        yield Notice(f"{table.path.name}: tags with no artwork id are under the placeholder {NO_ARTWORK!r}.")


def _split(cell: str, several: bool) -> list[str]:
    if isinstance(cell, Nested) and isinstance(cell.value, list):
        return [str(tag) for tag in cell.value if tag]
    return [tag.strip() for tag in re.split("[,;|]", cell) if tag.strip()] if several else [str(cell)]
