"""What a museum's staff do with tags in bulk: the review queue, accepting by prediction, and vocabularies.

`crowdgame.verdict_words.remap_verdicts` applies a change in the meaning of verdict words.
"""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotation import sql
from annotation.kinds import KINDS
from annotation.models import Interpretation, Moderation, Project
from reputation.models import Forecast, Term
from validation.models import Review
from validation.reviews import give_verdicts


def _unreviewed(project: Project) -> QuerySet[Interpretation]:
    """Tags that count and have no verdict, also where a worker has yet to take a new review in."""
    judged = Review.objects.filter(
        item=OuterRef("item"), interpretation=OuterRef("pk"), verdict__isnull=False
    )
    tags = Interpretation.objects.filter(project=project, verdict=None, variant_of="", annotations__gt=0)
    return tags.exclude(Exists(judged)).exclude(moderation=Moderation.REMOVED)


def review_queue(project: Project) -> QuerySet[Interpretation]:
    """Unreviewed tags, first those whose verdict would teach the model most.

    Until there is a model, the order is scattered, so that the first reviews are a fair sample.
    """
    tags = _unreviewed(project).select_related("prediction", "item__document")
    predicted = tags.filter(prediction__project=project)
    if project.predictions.exists() and predicted.exists():  # Alone, the second would read every tag.
        return predicted.order_by("-prediction__priority")
    return tags.alias(lot=F("pk") * 40_503 % 65_521).order_by("lot", "pk")


def next_to_review(project: Project, start: int, count: int) -> list[Interpretation]:
    """A slice of the queue. The scattered order has no index, so its lowest lots are tried alone first."""
    queue = review_queue(project)
    if "lot" in queue.query.annotations:
        found = list(queue.filter(Q(lot__lt=1000))[start : start + count])
        if len(found) == count:
            return found
    return list(queue[start : start + count])


def cutoff_at(project: Project, precision: float) -> dict[str, float] | None:
    """The lowest cutoff that holds this precision, as measured when the model was last trained."""
    cutoffs = Forecast.objects.filter(project=project).values_list("cutoffs", flat=True).first() or []
    return next((each for each in cutoffs if each["at_least"] >= precision), None)


def bulk_accept(project: Project, user: User, precision: float, dry_run: bool = False) -> int:
    """Accept the unreviewed tags that the model can be trusted on at this precision. Returns how many."""
    if (cutoff := cutoff_at(project, precision)) is None:
        return 0
    tags = _unreviewed(project).filter(
        prediction__usefulness__gte=cutoff["threshold"], moderation__in=("", Moderation.CLEARED)
    )
    if dry_run:
        return tags.count()
    targets = list(tags.values_list("item", "pk"))
    for some in sql.chunks(targets, 1000):
        give_verdicts(project.pk, user, some, True, bulk=True)
    return len(targets)


@transaction.atomic
def set_terms(project: Project, pairs: Iterable[tuple[str, str]]) -> int:
    """Replace the project's vocabulary. Where a term is listed twice, the first address stands."""
    terms: dict[str, str] = {}
    for term, uri in pairs:
        terms.setdefault(KINDS[project.kind].recorded(term).canonical[:500], uri)
    Term.objects.filter(project=project).delete()
    sql.insert_many(Term, ("project_id", "term", "uri"), [(project.pk, *each) for each in terms.items()])
    return len(terms)
