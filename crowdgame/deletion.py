"""Deleting a project: it vanishes in one transaction, and a job then removes its rows in many short ones."""

from collections.abc import Iterator
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet

from annotation import sql
from annotation.models import Annotation, Batch, Document, Item, Project
from annotation.sources import PICTURES
from crowdgame.models import Job
from crowdgame.problems import Problem
from validation.models import Validation

DELETED = "~"  # Begins the slug of a project whose rows are being removed. No address matches it.
ACTION = "delete"
CHUNK = 100  # Rows per transaction, so that players of other projects never wait long for the write lock.


def losses(project: Project) -> dict[str, int]:
    return {
        "decisions": sum(model.objects.filter(project=project).count() for model in (Annotation, Validation)),
        **{name: getattr(project, name).count() for name in ("reviews", "items", "players")},
    }


@transaction.atomic
def delete(project: Project) -> None:
    """Take the project from everybody, free its slug, and leave the rest to a worker. Raises `Problem`."""
    # First, so that none of them can start after the check.
    project.jobs.filter(state=Job.State.WAITING).update(state=Job.State.FAILED)
    if project.jobs.filter(state=Job.State.RUNNING).exists() or Batch.objects.filter(project=project):
        raise Problem("A job of this project is running. Delete the project once it has finished.")
    project.touch(slug=f"{DELETED}{project.pk}", state=Project.State.CLOSED, public=False)
    project.members.all().delete()
    Job.objects.create(project=project, action=ACTION)


def destroy(project: Project) -> None:
    """Remove every row and file of a project that nobody uses. If cut short, it can be run again."""
    delete_items(project.items.all())
    delete_documents(project.pk, project.documents.all())
    for rows in (project.players.all(), project.terms.all()):
        for ids in _chunks(rows):
            rows.filter(pk__in=ids).delete()
    for job in project.jobs.all():
        job.delete_files()
    project.delete()


def _chunks(rows: QuerySet[Any]) -> Iterator[list[int]]:
    after = 0
    while ids := list(rows.filter(pk__gt=after).order_by("pk").values_list("pk", flat=True)[:CHUNK]):
        yield ids
        after = ids[-1]


def delete_items(items: QuerySet[Item]) -> None:
    """Delete items with all that hangs on them, without loading it."""
    for ids in _chunks(items):
        these = sql.marks(ids)
        with transaction.atomic():
            sql.run(
                "DELETE FROM reputation_prediction WHERE interpretation_id IN"
                f" (SELECT id FROM annotation_interpretation WHERE item_id IN {these})",
                ids,
            )
            for relation in Item._meta.related_objects:
                sql.run(f"DELETE FROM {relation.related_model._meta.db_table} WHERE item_id IN {these}", ids)
            sql.run(f"DELETE FROM annotation_item WHERE id IN {these}", ids)


def delete_documents(project: int, documents: QuerySet[Document]) -> None:
    """Delete documents that have no items left, and the pictures that only they use."""

    def pictures(rows: QuerySet[Document]) -> set[str]:
        return set(rows.filter(image__startswith=PICTURES).values_list("image", flat=True))

    # The files go first: without the rows, a second attempt could not find them.
    if own := pictures(documents):
        for name in own - pictures(Document.objects.filter(project=project).exclude(pk__in=documents)):
            default_storage.delete(name)
    for ids in _chunks(documents):
        with transaction.atomic():
            sql.run(f"DELETE FROM annotation_document WHERE id IN {sql.marks(ids)}", ids)
