"""Training the usefulness model as reviews arrive, and storing its prediction for every tag."""

import time
from dataclasses import asdict

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Max, Sum

from annotation import sql
from annotation.models import Interpretation
from reputation.collection import load_collection
from reputation.models import Forecast, Prediction, Standing
from reputation.usefulness.records import Pair
from validation.game import Game, game_of
from validation.models import Review

REST = (
    5  # After a run, wait this many times as long as it took, so that a large project leaves time for others.
)
NO_REVIEWS = "No tag has been reviewed yet, so there is nothing to learn from."


def _basis(game: Game) -> str:
    reviews = Review.objects.filter(project=game.id, batch__lte=game.project.published, verdict__isnull=False)
    given = reviews.aggregate(n=Count("pk"), last=Max("pk"))
    if not given["n"]:
        return ""
    decisions = Standing.objects.filter(project=game.id).aggregate(n=Sum("decisions"))["n"]
    return f"{given['n']} {given['last']} {decisions} {game.project.stamp}"


def forecast_wanted(game: Game) -> bool:
    if not game.kind.free_text:
        return False
    last = Forecast.objects.filter(project=game.id).first()
    return last is None or (time.time() > last.at + REST * last.seconds and last.basis != _basis(game))


def forecast(project: int, force: bool = False) -> bool:
    """Train and predict if there is anything new. Says whether it did."""
    game = game_of(project)
    if not (game.kind.free_text and (force or forecast_wanted(game))):
        return False
    basis, started = _basis(game), time.process_time()
    note, cutoffs, rows = NO_REVIEWS, [], []
    if basis:
        from reputation.usefulness.prediction import predict

        collection, placeholder = load_collection(game, as_recorded=False)
        made = predict(collection, settings.WORDNET_FOLDER)
        tags = Interpretation.objects.filter(project=project).values_list("item", "answer", "pk")
        ids: dict[Pair, int] = {(item, answer): pk for item, answer, pk in tags}
        note, cutoffs = made.note, [asdict(each) for each in made.cutoffs]
        rows = [
            (ids[key], project, each.probability, sql.as_json(each.reasons), each.priority)
            for each in made.predictions
            if (key := (each.artwork or placeholder, each.tag)) in ids
        ]
    _store(project, rows)
    run = {"basis": basis, "at": time.time(), "seconds": time.process_time() - started}
    Forecast.objects.update_or_create(project_id=project, defaults={**run, "note": note, "cutoffs": cutoffs})
    return True


def _store(project: int, rows: list[sql.Row]) -> None:
    for some in sql.chunks(rows, 2000):
        with transaction.atomic():
            sql.upsert_many(
                Prediction, ("interpretation_id", "project_id", "usefulness", "reasons", "priority"), some
            )
    stored = Prediction.objects.filter(project=project)
    for outdated in sql.chunks(set(stored.values_list("pk", flat=True)) - {row[0] for row in rows}, 2000):
        stored.filter(pk__in=outdated).delete()
