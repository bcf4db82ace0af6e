"""A new draft with another project's settings and material, but none of its players or decisions."""

from collections import defaultdict
from collections.abc import Iterator

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import IntegrityError, transaction

from annotation.models import Document, Item, Member, Project
from annotation.sources import PICTURES
from crowdgame import deletion, jobs, projects
from crowdgame.adjudication import explanations
from crowdgame.formats.records import BadFile, DocumentRecord, ItemRecord, ReviewRecord
from crowdgame.imports.service import ImportOptions, Progress, import_records
from crowdgame.problems import Problem
from crowdgame.published import documents_in_role
from reputation.models import Term

SOURCE_GONE = "The project to copy from has been deleted."
_CHUNK = 200
_NOT_COPIED = ("state", "name", "completion_code", "completion_url")  # A code belongs to one paid study.


@transaction.atomic
def create(project: Project, owner: User) -> Project:
    """Check and store a new project, with its first owner. Raises `Problem`."""
    projects.check(project)
    try:
        project.save()
    except IntegrityError as error:
        raise Problem(f"The address “{project.slug}” is taken. Choose another.") from error
    Member.objects.create(project=project, user=owner, role=Member.Role.OWNER)
    return project


def name_of_copy(project: Project) -> str:
    return f"{project.name[:193]} (copy)"


def clone(project: Project, slug: str, user: User, name: str = "", corpus: bool = False) -> Project:
    """Copy the settings, the term list, and the training and control documents with their gold.

    With `corpus`, a background job copies the other documents too, since there may be millions.
    """
    settings = {each: getattr(project, each) for each in projects.SETTINGS if each not in _NOT_COPIED}
    copy = create(Project(slug=slug, name=name or name_of_copy(project), kind=project.kind, **settings), user)
    try:
        terms = project.terms.values_list("term", "uri").iterator()
        Term.objects.bulk_create((Term(project=copy, term=term, uri=uri) for term, uri in terms), 2000)
        for role in (Document.Role.TRAINING, Document.Role.CONTROL):
            copy_documents(project, copy, role)
    except BadFile as error:  # Such as gold that is no longer among the labels.
        deletion.destroy(copy)
        raise Problem(error.cause) from error
    if corpus:
        jobs.start(copy, user, "copy", {"source": project.pk})
    return copy


def copy_documents(source: Project, target: Project, role: str, progress: Progress = str) -> str:
    """Copy the documents of one role, and say what came."""
    return str(import_records(target, [_records(source, role)], ImportOptions(role), progress))


def _records(project: Project, role: str) -> Iterator[DocumentRecord]:
    documents = documents_in_role(project, role).order_by("pk")
    after = 0
    while found := list(documents.filter(pk__gt=after)[:_CHUNK]):
        after, items = found[-1].pk, _items(project, found)
        for each in found:
            record = DocumentRecord(
                each.key, each.title, each.text, each.data, each.image, items=items[each.pk]
            )
            record.file = project.slug
            if each.image.startswith(PICTURES):  # Each project keeps, and deletes, its own pictures.
                with default_storage.open(each.image) as picture:
                    record.image, record.picture = "", picture.read()
            yield record
    if not projects.existing().filter(pk=project.pk).exists():  # Or the copy might lack some.
        raise Problem(SOURCE_GONE)


def _items(project: Project, documents: list[Document]) -> dict[int, list[ItemRecord]]:
    explained = explanations(project, documents)
    items = defaultdict(list)
    for item in Item.objects.filter(document__in=documents, batch__lte=project.published).order_by("pk"):
        gold = [
            ReviewRecord("gold", answer, verdict, explanation=explained.get((item.pk, answer), ""))
            for answer, verdict in (item.verdicts or {}).items()
        ]
        items[item.document_id].append(
            ItemRecord(item.key, item.data, item.hidden, reviews=gold, meta=item.meta)
        )
    return items
