"""Tables for the choice kind: texts or pictures to label, their gold labels, or recorded decisions."""

import re
from collections.abc import Iterator
from pathlib import Path

from crowdgame.formats.records import (
    BadFile,
    DocumentRecord,
    ItemRecord,
    Notice,
    ReadOptions,
    Record,
    ReviewRecord,
)
from crowdgame.formats.tables import Table, read_table
from crowdgame.formats.tabular import decisions, picture_column
from crowdgame.formats.tabular.header import plain
from crowdgame.formats.wording import listed

CONTENT = {
    "text": "text sentence content body tweet review comment message utterance passage paragraph",
    "image": picture_column.HEADERS,
    "title": "title headline",
}
ROLES = {
    "id": "id item itemid task taskid key uid documentid docid",
    **CONTENT,
    "text": f"{CONTENT['text']} question prompt description",
    "gold": "gold goldlabel goldanswer truth groundtruth truelabel correctanswer label answer",
    "explanation": "explanation",
}
_ID = re.compile(r"[\w.-]+", re.ASCII)
REVIEWER = "gold"
_RESULTS = {"answer", "confidence", "state", "decisions"}  # Our own export, whose answers are the crowd's.


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    chosen = dict(options.columns)
    for role, same in (("id", "task"), ("gold", "label")):  # Either name picks the column, in either table.
        chosen[role] = chosen[same] = chosen.get(role) or chosen.get(same, "")
    table = read_table(path, ROLES, decisions.ROLES, {"": picture_column.FILE_HEADERS}, chosen=chosen)
    names = set(map(plain, table.header))
    has_content = bool(table.columns({role: ROLES[role] for role in ("text", "image")}))
    # Beside a text, `user` is more likely its author than someone who labelled it.
    workers = table.columns({"worker": decisions.WORKERS if has_content else decisions.ROLES["worker"]})
    if workers and (not has_content or table.columns({"label": decisions.ROLES["label"]})):
        yield from _decisions(table)
    elif names >= _RESULTS and "gold" not in table.chosen:
        yield Notice(f"{path.name} is an export of results, so its answers were not taken as gold.")
        yield from _items(table, table.columns({**ROLES, "gold": ""}))
    else:
        yield from _items(table, table.columns(ROLES))
    yield from table.notices


def _items(table: Table, columns: dict[str, int]) -> Iterator[Record]:
    picture_column.find_pictures(table, columns)
    if columns.keys() == {"text", "gold"} and _holds_question_ids(table, columns["text"]):
        columns["id"] = columns.pop("text")
    others = table.others(columns)
    content = [role for role in CONTENT if role in columns]
    only_gold = {"id", "gold"} <= columns.keys() and all(
        plain(name) == "confidence" for name, _ in _filled(table, others)
    )
    if not content and not only_gold:
        raise table.lacks("'text' or 'image' column, and no 'worker' column as in a table of decisions")
    # A role with no column reads the empty cell that is added to each row.
    key, text, image, title, gold, explanation = (columns.get(role, -1) for role in ROLES)
    stem = table.path.stem
    for number, (line, cells) in enumerate(table.rows, 1):
        cells = [*cells, ""]
        item = ItemRecord(cells[key].strip() or f"{stem}-{number}")
        if answer := cells[gold].strip():
            item.reviews.append(ReviewRecord(REVIEWER, answer, explanation=cells[explanation]))
        data = {name: str(cells[at]) for name, at in others if cells[at]} if others else {}
        document = DocumentRecord(
            item.key,
            cells[title].strip(),
            str(cells[text]),
            data,
            cells[image].strip(),
            None,
            [item],
            "",
            line,
        )
        if content and not (document.text.strip() or document.image or document.title):
            raise BadFile(table.path, f"The row has no {listed(content).replace(',', ' or')}.", line)
        if not content and not cells[key].strip():
            raise BadFile(table.path, "The row has no id, so its label belongs to no item.", line)
        yield document


def _holds_question_ids(table: Table, column: int) -> bool:
    """Benchmarks of aggregation keep their gold as `question,truth`."""
    named = plain(table.header[column]) == "question" and "text" not in table.chosen
    return named and all(_ID.fullmatch(example) for example in table.examples(column))


def _filled(table: Table, others: list[tuple[str, int]]) -> list[tuple[str, int]]:
    return [(name, at) for name, at in others if table.header[at] and table.examples(at)]


def _decisions(table: Table) -> Iterator[Record]:
    columns = table.columns(decisions.ROLES | CONTENT | {"gold": "gold goldlabel truth groundtruth"})
    if columns.get("gold") == columns.get("label"):
        columns.pop("gold", None)
    table.require(columns, "task", "worker", "label")
    worker, label, read = columns["worker"], columns["label"], decisions.Cells(table, columns)
    describes = not columns.keys().isdisjoint((*CONTENT, "gold"))
    reviewed: set[tuple[str, str]] = set()

    def add(document: DocumentRecord, cells: list[str]) -> None:
        item = document.items[0]
        if not (player := cells[worker].strip()):
            raise ValueError("The row has no worker.")
        item.decisions.append(read.decision(cells, player, cells[label].strip()))
        if describes:
            text = str(cells[columns["text"]]) if "text" in columns else ""
            if text and document.text not in ("", text):
                raise ValueError("The row has another text than the row above, for the same task.")
            document.text = document.text or text
            document.title = document.title or read.get(cells, "title")
            document.image = document.image or read.get(cells, "image")
            if (gold := read.get(cells, "gold")) and (item.key, gold) not in reviewed:
                reviewed.add((item.key, gold))
                item.reviews.append(ReviewRecord(REVIEWER, gold))

    return decisions.grouped(table, columns, add)
