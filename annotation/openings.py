"""The queue of work that players can be given.

An opening's `ready` orders the queue and says when it next has a free place:

- An imported item starts at its position in the project, a small number. These are the fresh openings.
- While all its places are leased, `ready` is the time, in microseconds, when a lease runs out. So it is out of
  everybody's way, and comes back by itself if a player walks off.
- Whenever it goes from no free place to some, `ready` becomes the present time. These are the returns.

An opening therefore never becomes available behind a point that a player has already passed, and a cursor
per player over each of the two ranges finds the next task without looking at anything twice.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from annotation import sql
from annotation.models import Opening

FIRST_RETURN = 10**14  # Above any position, and below any time.
COLUMNS = ("project_id", "item_id", "document_id", "rank", "interpretation_id", "wanted", "ready")


class Wanted(NamedTuple):
    item: int
    document: int
    rank: int
    places: Mapping[int | None, int]  # By interpretation to validate; None is for annotations.


class Stored(NamedTuple):
    id: int
    wanted: int
    ready: int
    rank: int


Place = tuple[int, int | None]  # An item, and the interpretation to validate.


def tick(seconds: float) -> int:
    return int(seconds * 1_000_000)


def ready_at(wanted: int, expiries: Sequence[float], before: int | None, now: int) -> int:
    """The new `ready` of an opening, given when its live leases expire."""
    if len(expiries) >= wanted:
        return tick(sorted(expiries)[len(expiries) - wanted]) + 1
    return now if before is None or before > now else before


def _load(
    items: Sequence[int], now: float, ending: int = 0
) -> tuple[dict[Place, Stored], dict[Place, list[float]]]:
    """The items' openings, and when their live leases expire. One query, since every answer needs it twice."""
    stored, leases, these = {}, defaultdict(list), f"item_id IN {sql.marks(items)}"
    for item, interpretation, expires, *opening in sql.rows(
        f"SELECT item_id, interpretation_id, NULL, id, wanted, ready, rank FROM annotation_opening WHERE {these}"
        " UNION ALL SELECT item_id, interpretation_id, expires, NULL, NULL, NULL, NULL FROM annotation_task"
        f" WHERE {these} AND sent = '' AND expires > %s AND id != %s",
        [*items, *items, now, ending],
    ):
        if expires is None:
            stored[item, interpretation] = Stored._make(opening)
        else:
            leases[item, interpretation].append(expires)
    return stored, leases


def take_place(item: int, interpretation: int | None, now: float, expires: float) -> bool:
    """Count one more lease against an opening, if it has a free place. The caller has locked the item."""
    stored, leases = _load([item], now)
    if (opening := stored.get((item, interpretation))) is None:
        return False
    expiries = leases[item, interpretation]
    free = len(expiries) < opening.wanted
    ready = ready_at(opening.wanted, [*expiries, expires] if free else expiries, opening.ready, tick(now))
    if ready != opening.ready:
        sql.run("UPDATE annotation_opening SET ready = %s WHERE id = %s", [ready, opening.id])
    return free


def synchronise(project: int, wanted: Sequence[Wanted], now: float, ending: int = 0) -> None:
    """Make the openings of these items, which the caller has locked, match what each one wants.

    `ending` is a task that is being answered, and so no longer holds a place.
    """
    stored, leases = _load([each.item for each in wanted], now, ending)
    added, changed = [], []
    # Items that open together keep their order, a microsecond apart.
    for moment, each in enumerate(wanted, tick(now) - len(wanted) + 1):
        for interpretation, places in each.places.items():
            before = stored.pop((each.item, interpretation), None)
            expiries = leases.get((each.item, interpretation), ())
            ready = ready_at(places, expiries, before.ready if before else None, moment)
            if before is None:
                added.append((project, each.item, each.document, each.rank, interpretation, places, ready))
            elif before != (before.id, places, ready, each.rank):
                changed.append((places, ready, each.rank, before.id))
    sql.insert_many(Opening, COLUMNS, added)
    sql.run_many("UPDATE annotation_opening SET wanted = %s, ready = %s, rank = %s WHERE id = %s", changed)
    sql.run_many("DELETE FROM annotation_opening WHERE id = %s", [(each.id,) for each in stored.values()])
