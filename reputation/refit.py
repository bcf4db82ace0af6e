"""Refitting a project's reliability model as its decisions grow."""

import time

from django.db import transaction
from django.db.models import Sum

from annotation.models import Player, Project
from reputation.models import Standing
from validation.cases import all_cases
from validation.game import Game, game_of
from validation.models import Fit
from validation.reliability import Parameters, fit, refit_due


def fit_model(game: Game) -> Parameters:
    """Fit on the crowd's decisions and its training and control results. Reviews never reach the model."""
    rated = Player.objects.filter(project=game.id, gold_answers__gt=0).values_list("pk", "gold_counts")
    gold = {pk: (own.get("right", 0), own.get("right", 0) + own.get("wrong", 0)) for pk, own in rated}
    evidence = (case.evidence for case in all_cases(game) if case.evidence.decisions and not case.item.hidden)
    return fit(evidence, game.policy, game.kind, game.project.labels, gold)


def _decisions(game: Game) -> int:
    return int(Standing.objects.filter(project=game.id).aggregate(n=Sum("decisions"))["n"] or 0)


def refit_wanted(game: Game) -> bool:
    if not game.adaptive:
        return False
    fitted_on = Fit.objects.filter(project=game.id).values_list("decisions", flat=True).first() or 0
    return refit_due(fitted_on, _decisions(game))


def refit(project: int, force: bool = False) -> bool:
    """Refit an adaptive project if enough is new, and have its results re-evaluated. Says whether it did."""
    game = game_of(project)
    if not (game.adaptive and (decisions := _decisions(game)) and (force or refit_wanted(game))):
        return False
    stored = {"parameters": fit_model(game).to_bytes(), "decisions": decisions, "at": time.time()}
    with transaction.atomic():
        Project(pk=project).touch(recheck_after=0)
        Fit.objects.update_or_create(project_id=project, defaults=stored)
    return True
