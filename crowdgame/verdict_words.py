"""Applying a project's meaning of verdict words to the reviews that it has already imported."""

from django.db import transaction
from django.db.models import Q

from annotation.models import Project
from annotation.staleness import mark_stale
from crowdgame.formats.museum.verdicts import verdict
from validation.verdicts import BULK_WORD


@transaction.atomic
def remap_verdicts(project: Project) -> None:
    worded = project.reviews.exclude(word__in=("", BULK_WORD))
    for word, before in set(worded.values_list("word", "verdict").distinct()):
        if (after := verdict(word, project.verdict_words)) != before:
            changed = worded.filter(word=word, verdict=before)
            mark_stale(Q(pk__in=changed.values("item")))
            changed.update(verdict=after)
    project.touch()
