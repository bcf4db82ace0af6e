"""The rows that a project's team may see: none from an import under way, and none from a trial."""

from django.db.models import QuerySet

from annotation.models import Document, Interpretation, Item, Player, Project
from validation.models import Review


def visible_documents(project: Project) -> QuerySet[Document]:
    return Document.objects.filter(project=project, batch__lte=project.published)


def gold_documents(project: Project) -> QuerySet[Document]:
    return visible_documents(project).exclude(role=Document.Role.CORPUS)


def documents_in_role(project: Project, role: str) -> QuerySet[Document]:
    # The index of gold documents serves only a query that repeats its condition.
    return (visible_documents if role == Document.Role.CORPUS else gold_documents)(project).filter(role=role)


def visible_items(project: Project) -> QuerySet[Item]:
    return Item.objects.filter(project=project, batch__lte=project.published)


def visible_interpretations(project: Project) -> QuerySet[Interpretation]:
    return Interpretation.objects.filter(project=project, item__batch__lte=project.published)


def visible_reviews(project: Project) -> QuerySet[Review]:
    return Review.objects.filter(project=project, batch__lte=project.published)


def real_players(project: Project) -> QuerySet[Player]:
    return Player.objects.filter(project=project, trial=False, batch__lte=project.published)
