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
from crowdgame import cloning, deletion
from crowdgame.exports import service as exports
from crowdgame.exports.corpus import ExportOptions
from crowdgame.formats.museum.terms import read_terms
from crowdgame.formats.wording import counted
from crowdgame.imports.preview import preview
from crowdgame.imports.service import ImportOptions, Progress, import_files
from crowdgame.models import Job
from crowdgame.problems import Problem
from crowdgame.reports import evaluation, replaying
from crowdgame.work.locks import alone
from crowdgame.work.pending import QUICK, SLOW, catch_up
from reputation import curation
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


def _preview(job: Job, progress: Progress) -> None:
    with uploaded(job) as paths:
        job.report = asdict(preview(job.project, paths, ImportOptions(**job.options), progress))


def _copy(job: Job, progress: Progress) -> None:
    job.message = cloning.copy_material(job.project, progress, **job.options)


def _delete(job: Job, progress: Progress) -> None:
    # No other worker may still be adding rows.
    with alone(SLOW, job.project_id, wait=True), alone(QUICK, job.project_id, wait=True):
        deletion.destroy(job.project)


def _terms(job: Job, progress: Progress) -> None:
    with uploaded(job) as (path,):
        count = curation.set_terms(job.project, read_terms(path).items())
    job.message = f"The term list now has {counted(count, 'term')}."


def _accept(job: Job, progress: Progress) -> None:
    if job.user is None:
        raise Problem("The account that asked for this has been deleted.")
    count = curation.bulk_accept(job.project, job.user, job.options["precision"])
    catch_up(job.project_id, progress=progress)
    job.message = f"Accepted {counted(count, 'tag')}."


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
    "preview": _preview,
    "import": _import,
    "copy": _copy,
    deletion.ACTION: _delete,
    "terms": _terms,
    "accept": _accept,
    "export": _export,
    "evaluate": _evaluate,
    "what-if": _what_if,
    "usefulness": _usefulness,
}
