"""A new draft with another project's settings and material, but none of its players or decisions."""

from collections import defaultdict
from collections.abc import Iterator

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import IntegrityError, transaction

from annotation.models import Document, Item, Member, Project
from annotation.sources import PICTURES
from crowdgame import jobs, projects
from crowdgame.adjudication import explanations
from crowdgame.formats.records import DocumentRecord, ItemRecord, ReviewRecord
from crowdgame.imports.service import ImportOptions, Progress, import_records
from crowdgame.problems import Problem
from crowdgame.published import documents_in_role
from reputation.curation import set_terms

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


@transaction.atomic
def clone(project: Project, slug: str, user: User, name: str = "", corpus: bool = False) -> Project:
    """Copy the settings, and start a job that copies the material: importing it may train a model."""
    settings = {each: getattr(project, each) for each in projects.SETTINGS if each not in _NOT_COPIED}
    copy = create(Project(slug=slug, name=name or name_of_copy(project), kind=project.kind, **settings), user)
    jobs.start(copy, user, "copy", {"source": project.pk, "corpus": corpus})
    return copy


def copy_material(target: Project, progress: Progress, source: int, corpus: bool) -> str:
    """Copy the term list, the training and control documents with their gold, and the corpus if asked."""
    original, said = _original(source), []
    set_terms(target, original.terms.values_list("term", "uri"))
    for role in (Document.Role.TRAINING, Document.Role.CONTROL, *[Document.Role.CORPUS] * corpus):
        if documents_in_role(original, role).exists():
            summary = import_records(target, [_records(original, role)], ImportOptions(role), progress)
            said.append(f"{role.capitalize()}: {summary}")
    _original(source)
    return "\n".join(said) or "There were no documents to copy."


def _original(pk: int) -> Project:
    """Asked again after reading, since a deletion meanwhile would have left gaps."""
    if project := projects.existing().filter(pk=pk).first():
        return project
    raise Problem("The project to copy from has been deleted.")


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
    _original(project.pk)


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
