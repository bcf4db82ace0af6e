"""What an import would bring, or the line at which it would stop. Nothing is stored."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from annotation.kinds import KINDS
from annotation.models import Project
from crowdgame.formats import registry
from crowdgame.formats.album import is_web_address
from crowdgame.formats.records import BadFile, DocumentRecord, MissingColumn, Notice, ReadOptions, Record
from crowdgame.formats.sources import open_sources
from crowdgame.formats.tables import read_table
from crowdgame.imports.service import ImportOptions, Progress, read_options

SAMPLE = 8
MAX_ERRORS = 20
EXCERPT = 240


@dataclass
class Preview:
    counts: list[tuple[str, int]] = field(default_factory=list)
    overruled: bool = False  # Gold would keep corpus items from the crowd.
    sample: list[dict[str, Any]] = field(default_factory=list)
    header: list[str] = field(default_factory=list)  # Of the first table, to choose columns from.
    notices: list[str] = field(default_factory=list)
    errors: list[dict[str, Any]] = field(default_factory=list)

    def refuse(self, error: BadFile) -> None:
        if len(self.errors) < MAX_ERRORS:
            said = {"file": error.file, "line": error.line, "cause": error.cause}
            self.errors.append(said | ({"missing_column": True} if isinstance(error, MissingColumn) else {}))


def preview(
    project: Project, paths: Sequence[Path], options: ImportOptions, progress: Progress = str
) -> Preview:
    reading, found = read_options(project, options), Preview()
    counts: Counter[str] = Counter()
    contents: dict[int, int] = {}  # Hashes, so that a million rows take little memory.
    for record in _documents(paths, reading, found):
        key, content = hash(record.key), hash(record.text) if record.text else 0
        if key not in contents:
            counts.update(documents=1, items=len(record.items))
            counts["items with gold"] += sum(any(each.verdict for each in it.reviews) for it in record.items)
            if len(found.sample) < SAMPLE:
                found.sample.append(_shown(record))
        elif content and contents[key] not in (0, content):
            cause = f"The id “{record.key}” is already used for a different text."
            found.refuse(BadFile(record.file, cause, record.line))
        contents[key] = contents.get(key) or content
        counts["decisions"] += sum(len(item.decisions) for item in record.items)
        progress(f"Checked {counts['items']:,} items")
    found.counts = [(name, n) for name, n in counts.items() if n]
    kind = KINDS[project.kind]
    unplayed = counts["items with gold"] and not (counts["decisions"] or kind.many_answers)
    found.overruled = bool(unplayed) and not reading.training
    if not kind.shared_document:
        found.header = _header(paths, options)
    return found


def _documents(paths: Sequence[Path], reading: ReadOptions, found: Preview) -> Iterator[DocumentRecord]:
    try:
        with registry.opened(paths, reading) as files:
            for records in files:
                yield from _until_refused(records, found)
    except BadFile as error:
        found.refuse(error)


def _until_refused(records: Iterable[Record], found: Preview) -> Iterator[DocumentRecord]:
    try:
        for record in records:
            if isinstance(record, Notice):
                found.notices.append(record.text)
            elif isinstance(record, DocumentRecord):
                yield record
    except BadFile as error:
        found.refuse(error)


def _shown(record: DocumentRecord) -> dict[str, Any]:
    gold = [review.answer for item in record.items[:1] for review in item.reviews if review.verdict]
    return {
        "key": record.key[:80],
        "title": record.title[:EXCERPT],
        "text": record.text[:EXCERPT] + "…" * (len(record.text) > EXCERPT),
        "image": record.image if is_web_address(record.image) else "",
        "picture": bool(record.picture),
        "size": len(record.items),
        "gold": ", ".join(gold[:5]),
    }


def _header(paths: Sequence[Path], options: ImportOptions) -> list[str]:
    for path in paths:
        # Reading the records has reported whatever is wrong.
        with suppress(BadFile), open_sources([path], registry.TABLES.split()) as [source]:
            for file in source.files.values():
                if header := _table(file, options):
                    return header
    return []


def _table(path: Path, options: ImportOptions) -> list[str]:
    if path.suffix.lower() not in registry.TABLES.split():
        return []
    try:
        return [name for name in read_table(path, chosen=options.columns).header if name]
    except BadFile:
        return []
