"""What an export says about a tag beside the crowd's verdict: its predicted usefulness and vocabulary term."""

from collections.abc import Mapping

from django.db.models import Max

from annotation.models import Interpretation
from crowdgame.formats.records import ItemRecord
from reputation.models import Prediction, Term
from validation.game import Game
from validation.models import Review


class TagNotes:
    def __init__(self, game: Game) -> None:
        self.game = game
        terms = list(Term.objects.filter(project=game.id).order_by("-pk").values_list("term", "lemma", "uri"))
        self.terms = {term: uri for term, _, uri in terms}
        self.lemmas = {lemma: uri for _, lemma, uri in terms if lemma}  # AAT lists "dogs" for the tag "dog".

    def add(self, items: Mapping[int, ItemRecord]) -> None:
        predictions = Prediction.objects.filter(interpretation__item__in=list(items)).values_list(
            "interpretation__item", "interpretation__answer", "usefulness", "reasons"
        )
        tags = Interpretation.objects.filter(item__in=list(items) if self.terms else [])
        lemmas = dict(tags.values_list("answer", "lemma"))
        predicted = {(item, answer): (chance, why) for item, answer, chance, why in predictions}
        reviews = Review.objects.filter(item__in=list(items), verdict__isnull=False)
        kinds = reviews.values_list("item", "interpretation__answer").annotate(Max("precedence"))
        in_bulk = {
            (item, answer) for item, answer, precedence in kinds if precedence == Review.Precedence.BULK
        }
        for pk, item in items.items():
            for each in item.result.interpretations if item.result else ():
                each.usefulness, each.reasons = predicted.get((pk, each.answer), (None, ()))
                each.term = self.terms.get(each.answer) or self.lemmas.get(lemmas.get(each.answer, ""), "")
                if (pk, each.answer) in in_bulk and each.verdict:  # Nobody read it, so it has no verdict.
                    each.state, each.verdict = "accepted_in_bulk", None
