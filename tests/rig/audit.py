"""Runs inside a site: what it stores, and whether that equals a rebuild."""

from collections import Counter

from annotation.models import Annotation, Item, Project
from crowdgame.work.pending import stale_projects
from tests.snapshots import rebuilt, snapshot
from validation.models import Validation


def audit(slug):
    project = Project.objects.get(slug=slug)
    annotations = list(
        Annotation.objects.filter(project=project).values_list("task", "item", "interpretation__answer")
    )
    validations = list(
        Validation.objects.filter(project=project).values_list("task", "interpretation", "agree")
    )
    pending, running = stale_projects(), snapshot(project)
    fresh = rebuilt(project)
    return {
        "pending": pending
        or list(Item.objects.filter(stale_since__isnull=False).values_list("pk", flat=True)),
        "stored": [[task, {"answer": answer}] for task, _, answer in annotations]
        + [[task, {"agree": agree}] for task, _, agree in validations],
        "most_annotations": max(Counter(item for _, item, _ in annotations).values(), default=0),
        "most_validations": max(Counter(target for _, target, _ in validations).values(), default=0),
        "differs_from_rebuild": [name for name in running if running[name] != fresh[name]],
    }
