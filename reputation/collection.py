"""A stored tagging project as the plain records that the usefulness models take."""

from collections.abc import Hashable
from datetime import datetime

from django.utils import timezone

from annotation import sql
from annotation.models import Player
from annotation.sources import load_sources
from reputation.usefulness.records import Artwork, Collection, Pair, Tagged, Tagger, Vote, majority
from validation.cases import all_subjects, load_decisions
from validation.game import Game
from validation.verdicts import BULK


def load_collection(game: Game, as_recorded: bool) -> tuple[Collection, int | None]:
    """The collection, keyed by item id, and the item that stands in for unknown artworks, whose key is None.

    A study takes tags `as_recorded`. Predictions take them as the game counts them: plurals grouped, and
    excluded players left out.
    """
    annotations, votes, placeholder = [], [], None
    artworks: dict[Hashable, Artwork] = {}
    reviews: list[tuple[Pair, bool]] = []
    zone = timezone.get_default_timezone()
    answer = "n.answer" if as_recorded else "COALESCE(NULLIF(n.variant_of, ''), n.answer)"
    for chunk in all_subjects(game):
        items = {item.id: item for item in chunk if item.role == "corpus"}
        decisions = load_decisions(game, list(items), grouped=not as_recorded) if items else {}
        if not decisions:
            continue
        sources = load_sources(game.project, {items[pk].document for pk in decisions})
        for pk, made in decisions.items():
            source = sources[items[pk].document]
            if source.data.get("placeholder"):
                placeholder = pk
            else:
                text = " ".join(str(source.data.get(name) or "") for name in ("catalogue", "creator"))
                artworks[pk] = Artwork(
                    source.title, f"{source.text} {text}".strip(), str(source.data.get("topic") or "")
                )
            artwork = None if pk == placeholder else pk
            for each in made:
                if each.excluded and not as_recorded:
                    continue
                if each.validation:
                    votes.append(Vote(artwork, each.answer, each.player, each.agree))
                else:
                    at = None if each.at is None else datetime.fromtimestamp(each.at, zone)
                    annotations.append(Tagged(artwork, each.answer, each.player, at))
        reviews += [
            ((None if item == placeholder else item, tag), verdict)
            for item, tag, verdict in sql.rows(
                f"SELECT r.item_id, {answer}, r.verdict FROM validation_review r"
                " JOIN annotation_interpretation n ON n.id = r.interpretation_id"
                f" WHERE r.item_id IN {sql.marks(list(decisions))} AND r.batch <= %s AND r.verdict IS NOT NULL"
                " AND r.precedence != %s",  # The model must not learn from its own predictions.
                [*decisions, game.project.published, BULK],
            )
        ]
    stored = Player.objects.filter(project=game.id).values_list("pk", "anonymous", "profile")
    players: dict[Hashable, Tagger] = {pk: Tagger(anonymous, profile) for pk, anonymous, profile in stored}
    return Collection(
        annotations, majority(reviews), votes, artworks, players, game.project.language
    ), placeholder
