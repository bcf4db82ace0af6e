"""Quality, noise, speed and agreement as they stand, on a sample that is quick at any size.

The measures are those of Chamberlain, Kruschwitz and Poesio (2018), section 3.2. `evaluate` takes every item.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from django.db.models import F

from annotation.models import Interpretation
from crowdgame.published import visible_reviews
from validation.cases import load_decisions
from validation.game import Game
from validation.label_table import LabelTable, krippendorff_alpha, raw_agreement
from validation.models import Result, Review
from validation.scoring import Counted, counted

SAMPLE = 200
REVIEWS = 1000


@dataclass(frozen=True)
class Measures:
    """Each is None where there is nothing to measure."""

    sampled: int
    reviewed: int  # The items, or tags, behind quality and noise.
    quality: float | None  # Percent agreement with gold.
    noise: float | None  # Wrong interpretations per item.
    speed: float | None  # Median seconds per finished item.
    agreement: float | None  # Percent, between annotators.
    alpha: float | None


def measures(game: Game, results: int) -> Measures:
    # A multiplier scatters the sample, so that it cannot fall in step with the order of a file.
    sample = Result.objects.filter(project=game.id).alias(lot=F("item") * 40_503 % 65_521)
    share = 65_521 * SAMPLE // max(results, 1)
    found = dict(sample.filter(lot__lte=share).order_by("item").values_list("item", "wanted")[: 2 * SAMPLE])
    decisions = load_decisions(game, list(found)) if found else {}
    taken = {item: counted(each, game.policy, game.kind) for item, each in decisions.items()}
    seconds = [
        sum(each.seconds or 0 for each in (*own.annotations, *own.validations))
        for item, own in taken.items()
        if not found[item]
    ]
    speed = median(filter(None, seconds)) if any(seconds) else None
    return Measures(len(taken), *_against_gold(game), speed, *_agreement(game, taken))


def _against_gold(game: Game) -> tuple[int, float | None, float | None]:
    """From the stored tallies of the items reviewed last. The tallies are the crowd's alone."""
    reviews = visible_reviews(game.project).filter(verdict__isnull=False)
    latest = reviews.exclude(precedence=Review.Precedence.BULK).order_by("-pk").values_list("item", flat=True)
    ids = latest[:REVIEWS]
    tallies = Interpretation.objects.filter(item__in=ids, annotations__gt=0, item__result__isnull=False)
    by_item = defaultdict(list)
    for item, score, verdict in tallies.values_list("item", "score", "verdict"):
        by_item[item].append((score, verdict))
    credits = [credit for each in by_item.values() for credit in _credits(game, each)]
    if not credits:
        return 0, None, None
    wrong = (False,) if game.kind.many_answers else (False, None)
    noise = fmean(sum(verdict in wrong for _, verdict in each) for each in by_item.values())
    return len(credits), 100 * fmean(credits), noise


def _credits(game: Game, tallies: Sequence[tuple[float, bool | None]]) -> list[float]:
    if game.kind.many_answers:
        accept = game.policy.accept_score
        return [(score >= accept) == verdict for score, verdict in tallies if verdict is not None]
    best = max(score for score, _ in tallies)
    return [fmean(bool(verdict) for score, verdict in tallies if score == best)]


def _agreement(game: Game, taken: dict[int, Counted]) -> tuple[float | None, float | None]:
    """With many true answers: the share of tags that somebody else gave too. Alpha does not apply."""
    rows = [
        (str(item), str(each.player), each.answer)
        for item, own in taken.items()
        for each in own.annotations
        if own.annotators > 1
    ]
    if not rows:
        return None, None
    if game.kind.many_answers:
        givers = defaultdict(set)
        for item, player, answer in rows:
            givers[item, answer].add(player)
        return 100 * fmean(len(givers[item, answer]) > 1 for item, _, answer in rows), None
    table = LabelTable(*zip(*rows, strict=True))
    return 100 * (raw_agreement(table) or 0), krippendorff_alpha(table)
