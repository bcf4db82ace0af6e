"""An import's rows stay invisible until one final update, and are removed if it fails or dies."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models import Exists, OuterRef

from annotation import sql
from annotation.models import Annotation, Batch, Comment, Interpretation, Project, Skip
from crowdgame.deletion import delete_documents, delete_items, destroy
from crowdgame.problems import Problem
from crowdgame.work.locks import alone
from validation.models import Review, Validation

_LOCK = "import"


@contextmanager
def open_batch(project: Project, new_project: bool = False) -> Iterator[Batch]:
    """Hold the project's one batch. The caller publishes it by deleting it; otherwise it is discarded."""
    with alone(_LOCK, project.pk) as mine:
        if not mine:
            raise Problem(
                f"Another import into “{project.slug}” is under way. Try again when it has finished."
            )
        for abandoned in Batch.objects.filter(project=project):
            _discard(abandoned, keep_project=True)
        try:
            yield Batch.objects.create(project=project, new_project=new_project)
        finally:
            for unpublished in Batch.objects.filter(project=project):
                _discard(unpublished)


@contextmanager
def unflushed() -> Iterator[None]:
    """Commit on SQLite without waiting for the disk. The commit that publishes a batch flushes all before it."""
    if sql.postgres() or connection.in_atomic_block:
        yield
        return
    [(before,)] = sql.rows("PRAGMA synchronous")
    sql.run("PRAGMA synchronous = NORMAL")
    try:
        yield
    finally:
        sql.run(f"PRAGMA synchronous = {before}")


def sweep_abandoned() -> None:
    """A batch whose lock nobody holds was left by an import that was killed."""
    for project in Batch.objects.values_list("project", flat=True):
        with alone(_LOCK, project) as mine:
            for abandoned in Batch.objects.filter(project=project) if mine else ():
                _discard(abandoned)


def _discard(batch: Batch, keep_project: bool = False) -> None:
    project = batch.project
    if batch.new_project and not keep_project:
        destroy(project)
        return
    unpublished = {"project": project, "batch__gt": project.published}
    delete_items(project.items.filter(**unpublished))
    delete_documents(project.pk, project.documents.filter(**unpublished))
    for model in (Annotation, Validation, Review, Skip, Comment):
        for ids in sql.chunks(list(model.objects.filter(**unpublished).values_list("pk", flat=True)), 2000):
            model.objects.filter(pk__in=ids).delete()
    unused = Interpretation.objects.filter(project=project)
    for user in (Annotation, Validation, Review):
        unused = unused.exclude(
            Exists(user.objects.filter(item=OuterRef("item"), interpretation=OuterRef("pk")))
        )
    for ids in sql.chunks(list(unused.values_list("pk", flat=True)), 500):
        unused.filter(pk__in=ids).delete()
    project.players.filter(**unpublished).delete()
    batch.delete()
