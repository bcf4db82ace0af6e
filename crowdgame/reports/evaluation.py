"""A project's crowd against its gold."""

from collections import defaultdict
from collections.abc import Sequence

from crowdgame.published import visible_reviews
from validation import evaluation
from validation.cases import all_cases
from validation.chain_scores import chain_scores
from validation.game import Game
from validation.tables import Table, figure


def evaluate(game: Game) -> evaluation.Evaluation:
    experts: dict[int, dict[str, str]] = defaultdict(dict)
    favoured = visible_reviews(game.project).filter(verdict=True)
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


def _chain_table(game: Game) -> list[Table]:
    """The chains that the project's own policy gives, against the gold's, over the items that have both."""
    if not game.kind.shared_document:
        return []
    gold: dict[int, dict[str, Sequence[str]]] = defaultdict(dict)
    crowd: dict[int, dict[str, Sequence[str]]] = defaultdict(dict)
    for item, evidence in all_cases(game):
        scored = item.playable and item.gold and evidence.decisions
        gold[item.document][item.key] = item.gold if scored else ()
        crowd[item.document][item.key] = game.judge(evidence).answers if scored else ()
    documents = [(game.kind.chains(gold[pk]), game.kind.chains(crowd[pk])) for pk in gold]
    if not any(key for key, _ in documents):
        return []
    rows = []
    for name, smallest in (("with singletons", 1), ("without singletons", 2)):
        scores = chain_scores(
            (
                [each for each in key if len(each) >= smallest],
                [each for each in response if len(each) >= smallest],
            )
            for key, response in documents
        )
        figures = (scores.muc.f1, scores.b_cubed.f1, scores.ceaf_e.f1, scores.conll)
        rows.append((name, *(figure(100 * each, 1) for each in figures)))
    note = f"F1, for the crowd's answers under the project's policy ({game.project.policy})."
    return [
        Table("Chains against the gold", ("Mentions", "MUC", "B-cubed", "CEAF-e", "CoNLL mean"), rows, note)
    ]


def tables(game: Game) -> list[Table]:
    return evaluation.tables(evaluate(game)) + _chain_table(game)
