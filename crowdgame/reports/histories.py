"""Everything that players and experts have said about one item."""

from dataclasses import dataclass

from annotation.models import Annotation, Comment, Interpretation, Item, Project, Purpose, Skip
from validation.models import Review, Validation

MAX_ROWS = 300  # Of each sort. The placeholder for tags with no artwork may hold many thousands.


@dataclass(frozen=True)
class History:
    interpretations: list[Interpretation]  # Best first.
    decisions: list[Annotation | Validation]  # In the order that they were made.
    skips: list[Skip]
    comments: list[Comment]
    reviews: list[Review]
    cut: bool


def history(project: Project, item: Item) -> History:
    real = {"item": item, "batch__lte": project.published, "player__trial": False}
    annotations = Annotation.objects.filter(**real, purpose=Purpose.WORK)
    decisions: list[Annotation | Validation] = [
        *annotations.select_related("player", "interpretation").order_by("pk")[:MAX_ROWS],
        *Validation.objects.filter(**real)
        .select_related("player", "interpretation")
        .order_by("pk")[:MAX_ROWS],
    ]
    reviews = item.reviews.filter(batch__lte=project.published).select_related("interpretation", "user")
    # Trials, training answers and unfinished imports add interpretations too.
    given = item.interpretations.filter(pk__in=annotations.values("interpretation"))
    shown = given | item.interpretations.filter(pk__in=reviews.values("interpretation"))
    return History(
        list(shown.select_related("prediction").order_by("-score", "-annotations", "answer")[:MAX_ROWS]),
        sorted(decisions, key=lambda each: each.at or 0),
        list(Skip.objects.filter(**real).select_related("player").order_by("pk")[:MAX_ROWS]),
        list(Comment.objects.filter(**real).select_related("player").order_by("pk")[:MAX_ROWS]),
        list(reviews.order_by("-pk")[:MAX_ROWS]),
        len(decisions) >= MAX_ROWS,
    )
