"""Importing files: read, store in short transactions, publish in one, and recompute."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import Q

from annotation import sql
from annotation.models import Batch, Document, Project
from annotation.staleness import mark_stale
from crowdgame import projects
from crowdgame.formats import registry
from crowdgame.formats.records import BadFile, DocumentRecord, Notice, PlayerRecord, ReadOptions, Record
from crowdgame.imports.batches import open_batch, unflushed
from crowdgame.imports.documents import DocumentWriter
from crowdgame.imports.history import HistoryWriter
from crowdgame.imports.players import PlayerWriter
from crowdgame.planner import Statistics
from crowdgame.verdict_words import remap_verdicts
from crowdgame.work.pending import bring_up_to_date
from validation.game import Game

CHUNK = 500  # Rows per transaction, so that players never wait long for the write lock.
MAX_IMAGE_HOSTS = 100

Progress = Callable[[str], object]


@dataclass(frozen=True)
class ImportOptions:
    role: str = Document.Role.CORPUS
    gold: bool = False  # Take a file's coreference chains for experts' reviews.
    columns: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)  # Applied only if the import succeeds.


@dataclass
class Summary:
    counts: Counter[str] = field(default_factory=Counter)
    notices: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        added = [
            f"{n:,} {name if n > 1 else name[:-1]}"
            for name, n in self.counts.items()
            if n and name[-1] == "s"
        ]
        known = self.counts["already there"]
        said = f"Imported {', '.join(added)}." if added else "Nothing was new."
        return "\n".join([said + (f" {known:,} rows were there already." if known else ""), *self.notices])


def read_options(project: Project, options: ImportOptions) -> ReadOptions:
    return ReadOptions(
        kind=project.kind,
        language=project.language,
        training=options.role != Document.Role.CORPUS,
        gold=options.gold,
        columns=options.columns,
        verdict_words=project.verdict_words,
        spacy_model=project.spacy_model,
    )


def import_files(
    project: Project, paths: Sequence[Path], options: ImportOptions | None = None, progress: Progress = str
) -> Summary:
    """Import all of the files or, raising `BadFile` or `Problem`, none. An unsaved project is created."""
    options = options or ImportOptions()
    vars(project).update(options.settings)
    with registry.opened(paths, read_options(project, options)) as files:
        return import_records(project, files, options, progress)


def import_records(
    project: Project, files: Iterable[Iterable[Record]], options: ImportOptions, progress: Progress = str
) -> Summary:
    # Labels may come from the files, so only the end can tell whether the project may open.
    vars(project).update(options.settings, state=Project.State.DRAFT)
    projects.check(project)
    if new := project.pk is None:
        project.save()
    statistics = Statistics()
    with open_batch(project, new) as batch:
        project.refresh_from_db(fields=["published", "last_position"])
        game, summary = Game(project), Summary()
        documents = DocumentWriter(game, options.role, summary.counts)
        players = PlayerWriter(game, summary.counts)
        history = HistoryWriter(game, players, summary.counts)
        for records in files:
            history.start_file()
            for chunk in _chunks(records, summary.notices):
                with unflushed(), transaction.atomic():
                    players.write([each for each in chunk if isinstance(each, PlayerRecord)])
                    if found := [each for each in chunk if isinstance(each, DocumentRecord)]:
                        history.write(documents.write(found))
                decisions = summary.counts["annotations"] + summary.counts["validations"]
                progress(f"Read {summary.counts['items']:,} items and {decisions:,} decisions")
                statistics.grown_to(summary.counts["items"] + decisions)
        _publish(batch, documents, history, options, summary)
    bring_up_to_date(project.pk, progress)
    statistics.refresh()
    project.refresh_from_db()
    if options.role != Document.Role.CORPUS and not Game(project).control_items:
        summary.notices.append(
            "No item has a gold answer yet, so players cannot be trained or checked on them."
        )
    return summary


def _chunks(records: Iterable[Record], notices: list[str]) -> Iterator[list[Record]]:
    chunk: list[Record] = []
    weight = 0
    for record in records:
        if isinstance(record, Notice):
            notices.append(record.text)
            continue
        chunk.append(record)
        if isinstance(record, DocumentRecord):
            for item in record.items:
                weight += len(item.decisions) or 1
            weight += len(record.text) // 2000 + (100 if record.picture else 0)
        else:
            weight += 1
        if weight >= CHUNK or len(chunk) >= CHUNK:
            yield chunk
            chunk, weight = [], 0
    if chunk:
        yield chunk


@transaction.atomic
def _publish(
    batch: Batch, documents: DocumentWriter, history: HistoryWriter, options: ImportOptions, summary: Summary
) -> None:
    project = Project.objects.select_for_update(no_key=True).get(pk=batch.project_id)
    vars(project).update(options.settings)
    found_labels = _labels(project, history, options, summary)
    project.labels = project.labels or found_labels
    projects.check(project)
    if options.settings:
        project.save(
            update_fields=[
                name for name in options.settings if name != "labels" or project.labels != found_labels
            ]
        )

    if "verdict_words" in options.settings:
        remap_verdicts(project)
    for pk, changes in documents.changes.items():
        Document.objects.filter(pk=pk).update(**changes)
    for ids in sql.chunks([pk for pk, changes in documents.changes.items() if "role" in changes], CHUNK):
        mark_stale(Q(document__in=ids))
    for ids in sql.chunks(sorted(documents.touched), CHUNK):
        mark_stale(Q(pk__in=ids))
    summary.notices += history.players.publish()

    hosts = sorted({*project.image_hosts, *documents.hosts})
    if len(hosts) > MAX_IMAGE_HOSTS:  # More would not fit in a header.
        hosts = sorted({host.partition("//")[0] for host in hosts})
    project.touch(
        recheck=Game(project).untouched != documents.game.untouched,
        published=documents.batch,
        last_position=documents.position,
        image_hosts=hosts,
        labels=project.labels,
    )
    batch.delete()


def _labels(project: Project, history: HistoryWriter, options: ImportOptions, summary: Summary) -> list[str]:
    """The labels found in the files, for a project that has none. Any others are checked against its own."""
    if not project.labels:
        return sorted(history.answers)
    unknown = sorted(history.answers - set(project.labels))
    for label in unknown:
        if label in history.gold and options.role != Document.Role.CORPUS:
            cause = (
                f"The gold answer “{label}” is not one of the project's labels: {', '.join(project.labels)}."
            )
            raise BadFile(history.gold[label].file, cause, history.gold[label].line)
    if unknown:
        summary.notices.append(
            f"Kept answers that are not among the project's labels: {', '.join(unknown[:10])}."
        )
    return []
