"""Labels collected elsewhere, read as plain lists for `aggregate`."""

from dataclasses import dataclass, field
from pathlib import Path
from sys import intern

from crowdgame.formats.records import BadFile
from crowdgame.formats.tables import read_table
from crowdgame.formats.tabular.decisions import ROLES, Cells, unanswered
from crowdgame.formats.tabular.values import flag
from crowdgame.formats.wording import counted


@dataclass
class Labels:
    """Parallel lists with an entry for each annotation, repeats included."""

    tasks: list[str] = field(default_factory=list)
    workers: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    ratings: list[float | None] | None = None  # Percent. None if the table has no such column.
    notices: list[str] = field(default_factory=list)


def read_labels(path: Path) -> Labels:
    table = read_table(path, ROLES)
    columns = table.columns(ROLES)
    table.require(columns, "task", "worker", "label")
    task, worker, label = columns["task"], columns["worker"], columns["label"]
    read, found = Cells(table, columns), Labels(ratings=[] if "rating" in columns else None)
    filtered = "mode" in columns or "excluded" in columns
    documents: list[str] | None = [] if "document" in columns else None
    empty, set_aside = [], 0
    for line, cells in table.rows:
        key, name, answer = cells[task].strip(), cells[worker].strip(), cells[label].strip()
        try:
            if not key or (answer and not name):
                raise ValueError(f"The row has no {'worker' if key else 'task'}.")
            if not answer:
                empty.append(line)
                continue
            if filtered and (read.validates(cells) or flag(read.get(cells, "excluded"), "excluded")):
                set_aside += 1
                continue
            if found.ratings is not None:
                found.ratings.append(read.rating(cells))
        except ValueError as error:
            raise BadFile(path, str(error), line) from None
        found.tasks.append(intern(key))
        found.workers.append(intern(name))
        found.labels.append(intern(answer))
        if documents is not None:
            documents.append(intern(read.get(cells, "document")))
    if not found.tasks:
        raise BadFile(path, "No row holds an annotation with a label.")
    found.notices = [notice.text for notice in table.notices + unanswered(table, empty)]
    if set_aside:
        found.notices.append(f"Left out {counted(set_aside, 'row')} of validations or excluded workers.")
    if documents and len(set(pairs := list(zip(documents, found.tasks, strict=True)))) > len(
        set(found.tasks)
    ):
        found.tasks = [intern(f"{document}/{key}") for document, key in pairs]
        found.notices.append("Task ids repeat across documents, so each task is named DOCUMENT/TASK.")
    return found
