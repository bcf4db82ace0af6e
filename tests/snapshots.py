"""All that a project derives from its decisions, for comparing the running state with a fresh one."""

from annotation.models import Interpretation, Item, Opening, Player
from crowdgame.work.rebuild import rebuild
from reputation.models import Standing
from validation.models import Result

_TALLY = {"annotations": 0, "agreements": 0, "disagreements": 0, "score": 0, "probability": 0, "state": ""}


def snapshot(project):
    def table(model, *columns):
        return sorted(model.objects.filter(project=project).values_list(*columns), key=repr)

    return {
        "results": table(Result, "item", "answers", "confidence", "state", "decisions", "wanted"),
        "interpretations": table(Interpretation, "pk", *_TALLY, "verdict"),
        "openings": table(Opening, "item", "interpretation", "wanted"),
        "players": table(Player, "pk", "rating", "excluded", "suspicion"),
        "standings": {
            standing.pk: (
                standing.counts,
                standing.points,
                standing.decisions,
                standing.right,
                standing.wrong,
            )
            for standing in Standing.objects.filter(project=project)
        },
    }


def rebuilt(project):
    """The snapshot after throwing away everything derived."""
    Result.objects.filter(project=project).delete()
    Opening.objects.filter(project=project).delete()
    Interpretation.objects.filter(project=project).update(**_TALLY, verdict=None)
    Item.objects.filter(project=project).update(verdicts=None)
    Player.objects.filter(project=project).update(rating=None, excluded=False, suspicion="", gold_counts={})
    rebuild(project)
    return snapshot(project)
