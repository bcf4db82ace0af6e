"""What jobs do. Each action fills in its job's `message`, `report` or `output`."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from django.core.files import File
from django.core.files.storage import default_storage

from annotation.models.projects import random_token
from crowdgame.exports import service as exports
from crowdgame.exports.corpus import ExportOptions
from crowdgame.imports.service import ImportOptions, Progress, import_files
from crowdgame.models import Job
from crowdgame.problems import Problem
from crowdgame.reports import evaluation, replaying
from validation.game import game_of


@contextmanager
def uploaded(job: Job) -> Iterator[list[Path]]:
    """The job's files under their own names. Several come as one folder, so a table finds its pictures."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary) / "upload"
        folder.mkdir()
        paths = []
        for stored, name in job.inputs:
            path = folder / Path(name).name
            if path.exists():
                raise Problem(f"Two of the files are called {path.name}. Rename one.")
            with default_storage.open(stored) as source, path.open("wb") as copy:
                shutil.copyfileobj(source, copy)
            paths.append(path)
        archives = [path.rename(folder.parent / path.name) for path in paths if path.suffix.lower() == ".zip"]
        loose = [path for path in paths if path.exists()]
        yield archives + (loose if len(loose) <= 1 else [folder])


def _import(job: Job, progress: Progress) -> None:
    with uploaded(job) as paths:
        summary = import_files(job.project, paths, ImportOptions(**job.options), progress)
    job.message, job.report = str(summary), dict(summary.counts)


def _export(job: Job, progress: Progress) -> None:
    options = dict(job.options)
    name = options.pop("format")
    suffix = exports.format_of(job.project, name).suffix
    with tempfile.TemporaryFile() as stream:
        job.message = "\n".join(exports.export(job.project, name, stream, ExportOptions(**options), progress))
        job.output.save(
            f"exports/{random_token()}/{job.project.slug}-{name}{suffix}", File(stream), save=False
        )


def _evaluate(job: Job, progress: Progress) -> None:
    job.report = {"tables": [asdict(table) for table in evaluation.tables(game_of(job.project_id))]}


def _what_if(job: Job, progress: Progress) -> None:
    job.report = {"points": [asdict(point) for point in replaying.curve(game_of(job.project_id), progress)]}


def _usefulness(job: Job, progress: Progress) -> None:
    from crowdgame.reports import usefulness

    collection = usefulness.collection_of(game_of(job.project_id))
    progress("Comparing models")
    job.report = {"tables": [asdict(table) for table in usefulness.tables(collection)], "chart": ""}
    progress("Simulating the review queue")
    with suppress(Problem):  # The tables already say what the data lacks.
        job.report["chart"] = usefulness.chart(collection)


ACTIONS: dict[str, Callable[[Job, Progress], None]] = {
    "import": _import,
    "export": _export,
    "evaluate": _evaluate,
    "what-if": _what_if,
    "usefulness": _usefulness,
}
