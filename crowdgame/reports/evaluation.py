"""A project's crowd against its gold."""

from collections import defaultdict

from validation import evaluation
from validation.cases import all_cases
from validation.game import Game
from validation.models import Review
from validation.tables import Table


def evaluate(game: Game) -> evaluation.Evaluation:
    experts: dict[int, dict[str, str]] = defaultdict(dict)
    favoured = Review.objects.filter(project=game.id, batch__lte=game.project.published, verdict=True)
    for item, reviewer, answer in favoured.order_by("at", "pk").values_list(
        "item", "reviewer", "interpretation__answer"
    ):
        experts[item][reviewer] = answer
    items = (
        evaluation.GoldItem(
            evidence,
            item.gold,
            experts.get(item.id, {}),
            [each for each, right in item.verdicts.items() if not right],
        )
        if item.playable
        else evaluation.GoldItem(evidence)
        for item, evidence in all_cases(game)
        if evidence.decisions
    )
    return evaluation.evaluate(items, game.kind)


def tables(game: Game) -> list[Table]:
    return evaluation.tables(evaluate(game))
