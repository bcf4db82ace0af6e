"""Storing the players that an import names, with their profiles and exclusions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from annotation import sql
from annotation.models import Player
from annotation.models.players import random_pseudonym
from annotation.models.projects import random_token
from crowdgame.formats.records import PlayerRecord
from crowdgame.formats.wording import counted
from reputation.standings import set_override
from validation.game import Game

_COLUMNS = ("project_id", "batch", "key", "pseudonym", "token", "listed", "anonymous")


class PlayerWriter:
    """Adds new players at once. What the files say about them waits for `publish`."""

    def __init__(self, game: Game, counts: Counter[str]) -> None:
        self.game, self.counts = game, counts
        self._changes: dict[int, dict[str, Any]] = defaultdict(dict)
        self._excluded: dict[int, bool] = {}

    @cached_property
    def ids(self) -> dict[str, int]:
        """By the source's id, and by pseudonym so that the project's own exports are recognised."""
        found = list(Player.objects.filter(project=self.game.id).values_list("pseudonym", "key", "pk"))
        return {name: pk for name, _, pk in found} | {key: pk for _, key, pk in found if key}

    def add(self, keys: Iterable[str]) -> None:
        batch = self.game.project.published + 1
        for new in sql.chunks([key for key in dict.fromkeys(keys) if key not in self.ids], 2000):
            rows = [
                (self.game.id, batch, key, random_pseudonym(), random_token(), False, False) for key in new
            ]
            sql.insert_many(Player, _COLUMNS, rows)
            added = Player.objects.filter(project=self.game.id, key__in=new).exclude(key="")
            self.ids.update(added.values_list("key", "pk"))
            self.counts["players"] += len(new)

    def write(self, records: Sequence[PlayerRecord]) -> None:
        self.add(record.key for record in records)
        for record in records:
            pk = self.ids[record.key]
            if record.anonymous is not None:
                self._changes[pk]["anonymous"] = record.anonymous
            if record.profile:
                self._changes[pk]["profile"] = record.profile
            if record.excluded is not None:
                self._excluded[pk] = record.excluded

    def publish(self) -> list[str]:
        """Returns a sentence for each kind of exclusion that it applied."""
        for pk, changes in self._changes.items():
            Player.objects.filter(pk=pk).update(**changes)
        # An old export must not overrule this project on its own players, nor a requester's decision here.
        undecided = Player.objects.filter(override=Player.Override.NONE).exclude(key="")
        applied: Counter[str] = Counter()
        for ids in sql.chunks(self._excluded, 2000):
            for player in undecided.filter(pk__in=ids):
                if not (excluded := self._excluded[player.pk]) or not player.excluded:
                    set_override(player, Player.Override.EXCLUDE if excluded else Player.Override.REINSTATE)
                    applied["Excluded" if excluded else "Reinstated"] += 1
        return [f"{what} {counted(number, 'player')}, as in the file." for what, number in applied.items()]
