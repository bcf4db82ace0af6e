"""A project with everything needed to judge its items, cached by each process until the project changes."""

from dataclasses import replace
from functools import cached_property, lru_cache

from annotation import sql
from annotation.blocklist import blocklist
from annotation.kinds import KINDS
from annotation.kinds.base import Source
from annotation.models import Moderation, Project
from annotation.models.projects import POLICY_FIELDS
from annotation.sources import load_sources
from validation.evidence import Need, Outcome, State
from validation.judge import Judge
from validation.models import Fit
from validation.policy import PRESETS, Policy, Scoring
from validation.reliability import Parameters

MAX_GOLD_ITEMS = 5000  # Per role. Nobody trains for longer.


def policy_of(project: Project) -> Policy:
    """The preset, with whichever of its fields the requester has set."""
    changes = {name: value for name in POLICY_FIELDS if (value := getattr(project, name)) not in (None, "")}
    if "scoring" in changes:
        changes["scoring"] = Scoring(changes["scoring"])
    return replace(PRESETS[project.policy], **changes)


class Game:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.id: int = project.pk
        self.kind = KINDS[project.kind]
        self.policy = policy_of(project)
        self.adaptive = self.policy.adaptive and not self.kind.many_answers
        self.source = lru_cache(maxsize=64)(self._source)

    def _source(self, document: int) -> Source:
        return load_sources(self.project, [document])[document]

    @cached_property
    def parameters(self) -> Parameters | None:
        stored = Fit.objects.filter(project=self.id).values_list("parameters", flat=True).first()
        return None if stored is None else Parameters.from_bytes(bytes(stored))

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.policy, self.kind, self.project.labels, self.parameters if self.adaptive else None)

    @cached_property
    def untouched(self) -> Outcome:
        """The outcome of an item with no decisions. No refit changes it, so no refit visits such items."""
        need = Need(annotations=1 if self.adaptive else self.policy.quota)
        return Outcome((), 0.0, State.UNANSWERED, {}, 0, need)

    @cached_property
    def training_items(self) -> list[int]:
        return self._gold_items("training", "d.id")

    @cached_property
    def control_items(self) -> list[int]:
        """Control documents, and then the training documents that a player is least likely to have met."""
        return self._gold_items("control", "d.id") + self._gold_items("training", "d.id DESC")

    def _gold_items(self, role: str, order: str) -> list[int]:
        found = sql.rows(
            "SELECT i.id, i.verdicts FROM annotation_document d JOIN annotation_item i ON i.document_id = d.id"
            " WHERE d.project_id = %s AND NOT (d.role = 'corpus') AND d.role = %s AND d.batch <= %s"
            f" AND NOT i.hidden AND i.verdicts IS NOT NULL ORDER BY {order}, i.rank, i.id LIMIT %s",
            [self.id, role, self.project.published, MAX_GOLD_ITEMS],
        )
        return [pk for pk, verdicts in found if any(sql.from_json(verdicts).values())]

    def withheld(self, text: str, moderation: str) -> bool:
        """Whether something that a player typed must be kept from other players."""
        if moderation in (Moderation.UNSEEN, Moderation.BLOCKED):
            return blocklist(self.project.blocklist)(text)
        return moderation != Moderation.CLEARED


_games: dict[int, Game] = {}
_MAX_GAMES = 100


def game_of(project: int, stamp: str | None = None) -> Game:
    """The current game. Pass the project's stamp if it was just read anyway."""
    if stamp is None:
        found = sql.first("SELECT stamp FROM annotation_project WHERE id = %s", [project])
        stamp = found[0] if found else ""
    game = _games.get(project)
    if game is None or game.project.stamp != stamp:
        if len(_games) >= _MAX_GAMES:
            _games.clear()
        game = _games[project] = Game(Project.objects.get(pk=project))
    return game
