"""What an export says about a tag beside the crowd's verdict: its predicted usefulness and vocabulary term."""

from collections.abc import Mapping

from crowdgame.formats.records import ItemRecord
from reputation.models import Prediction, Term
from validation.game import Game


class TagNotes:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.terms = dict(Term.objects.filter(project=game.id).values_list("term", "uri"))

    def add(self, items: Mapping[int, ItemRecord]) -> None:
        predictions = Prediction.objects.filter(interpretation__item__in=list(items)).values_list(
            "interpretation__item", "interpretation__answer", "usefulness", "reasons"
        )
        predicted = {(item, answer): rest for item, answer, *rest in predictions}
        for pk, item in items.items():
            for each in item.result.interpretations if item.result else ():
                each.usefulness, each.reasons = predicted.get((pk, each.answer), (None, ()))
                each.term = self.terms.get(each.answer, "")
