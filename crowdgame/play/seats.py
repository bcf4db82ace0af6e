"""A player's row as the play loop reads and writes it, locked for one transaction."""

from dataclasses import dataclass, fields

from django.utils.translation import gettext as _

from annotation import sql
from crowdgame.play.refusals import NotFound
from validation.game import Game, game_of


@dataclass(slots=True)
class Seat:
    game: Game
    id: int
    trial: bool
    excluded: bool
    participant: str
    rating: float | None
    gold_answers: int
    # The rest are saved.
    tasks_done: int
    points_seen: int
    held_task: int | None
    reading: int | None
    reading_rank: int
    fresh_cursor: int
    return_cursor: int
    next_control: int
    rate_minute: int
    rate_count: int
    last_seen: float | None

    def save(self) -> None:
        sql.run(_SAVE, [*(getattr(self, name) for name in _SAVED), self.id])


_COLUMNS = [field.name for field in fields(Seat)][1:]
_SAVED = _COLUMNS[_COLUMNS.index("tasks_done") :]
_SAVE = f"UPDATE annotation_player SET {', '.join(f'{name} = %s' for name in _SAVED)} WHERE id = %s"
_LOAD = (
    f"SELECT project_id, (SELECT stamp FROM annotation_project WHERE id = project_id), {', '.join(_COLUMNS)}"
    " FROM annotation_player WHERE id = %s"
)


def take_seat(player: int, lock: bool = True) -> Seat:
    """Lock a player's row, so that their two tabs take turns."""
    row = sql.first(_LOAD + sql.locking() if lock else _LOAD, [player])
    if row is None:
        raise NotFound(_("This player no longer exists."))
    return Seat(game_of(row[0], row[1]), *row[2:])
