"""A player's habits beside the crowd's, and the report for paying participants."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import BinaryIO, NamedTuple

from django.db.models import QuerySet

from annotation.models import Comment, Player, Project, Skip
from crowdgame.formats.cells import write_rows
from crowdgame.published import real_players
from reputation.models import Standing
from reputation.profiles import WHOLE

CROWD = 500  # The busiest players stand for the crowd.
MAX_CLASSES = 12


class Habit(NamedTuple):
    name: str
    own: float | None
    crowd: float | None
    unit: str = "%"


def habits(player: Player, counts: dict[str, int]) -> list[Habit]:
    others = real_players(player.project).filter(excluded=False).exclude(pk=player.pk)
    # The ids come first, so that the sort does not carry every player's counts.
    ids = others.filter(standing__isnull=False).order_by("-standing__decisions").values("pk")[:CROWD]
    busiest = dict(Standing.objects.filter(pk__in=ids).values_list("pk", "counts"))
    own, crowd = _totals([player.pk], [counts]), _totals(list(busiest), busiest.values())

    def ratio(name: str, part: str, whole: str, scale: float = 100, unit: str = "%") -> Habit:
        mine, theirs = (scale * each[part] / each[whole] if each[whole] else None for each in (own, crowd))
        return Habit(name, mine, theirs, unit)

    classes = [name for name, _ in (own + crowd).most_common() if name.startswith("class:")][:MAX_CLASSES]
    found = [
        *(ratio(f"Answers “{name.removeprefix('class:')}”", name, "annotations") for name in classes),
        ratio("Matches the other annotators", "matched", "compared", 100 / WHOLE),
        ratio("Agrees when validating", "vote:agree", "validations"),
        ratio("Skips", "skips", "tasks"),
        ratio("Comments", "comments", "tasks"),
        ratio("Too fast to count", "too_fast", "timed"),
        ratio("Mean response time", "milliseconds", "timed", 0.001, " s"),
    ]
    return [each for each in found if each.own is not None or each.crowd is not None]


def _totals(players: list[int], counts: Iterable[dict[str, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for each in counts:
        total.update(each)
    total["skips"] = Skip.objects.filter(player__in=players).count()
    total["comments"] = Comment.objects.filter(player__in=players).count()
    total["tasks"] = total["annotations"] + total["validations"] + total["skips"]
    return total


class Participant(NamedTuple):
    participant: str
    player: str
    started: datetime | None
    last_seen: datetime | None
    minutes: float | None
    tasks: int
    decisions: int
    completed: bool
    ran_out: bool  # Stopped short because the project had no task left for them.
    rating: float | None
    excluded: bool
    suspicion: str
    study: str
    session: str


def paid_players(project: Project) -> QuerySet[Player]:
    return real_players(project).exclude(participant="").select_related("standing").order_by("pk")


def moment(at: float | None) -> datetime | None:
    return None if at is None else datetime.fromtimestamp(int(at), UTC)


def participant(project: Project, player: Player) -> Participant:
    standing = getattr(player, "standing", None)
    completed = 0 < project.paid_tasks <= player.tasks_done
    return Participant(
        player.participant,
        player.pseudonym,
        moment(player.joined),
        moment(player.last_seen),
        round((player.last_seen - player.joined) / 60, 1) if player.last_seen and player.joined else None,
        player.tasks_done,
        standing.decisions if standing else 0,
        completed,
        # Every answer leases the next task, so somebody who walked off still holds one.
        bool(player.last_seen) and not (completed or player.held_task or player.excluded),
        None if player.rating is None else round(player.rating, 1),
        player.excluded,
        player.suspicion,
        player.study.get("study", ""),
        player.study.get("session", ""),
    )


def write_participants(project: Project, stream: BinaryIO) -> None:
    rows: Iterator[Participant] = (participant(project, each) for each in paid_players(project).iterator())
    write_rows(stream, Participant._fields, rows)
