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


def tick(seconds: float) -> int:
    return int(seconds * 1_000_000)


def ready_at(wanted: int, expiries: Sequence[float], before: int | None, now: int) -> int:
    """The new `ready` of an opening, given when its live leases expire."""
    if len(expiries) >= wanted:
        return tick(sorted(expiries)[len(expiries) - wanted]) + 1
    return now if before is None or before > now else before


def live_leases(
    items: Sequence[int], now: float, ending: int = 0
) -> dict[tuple[int, int | None], list[float]]:
    leases = defaultdict(list)
    for item, interpretation, expires in sql.rows(
        "SELECT item_id, interpretation_id, expires FROM annotation_task"
        f" WHERE item_id IN {sql.marks(items)} AND sent = '' AND expires > %s AND id != %s",
        [*items, now, ending],
    ):
        leases[item, interpretation].append(expires)
    return leases


def synchronise(project: int, wanted: Sequence[Wanted], now: float, ending: int = 0) -> None:
    """Make the openings of these items, which the caller has locked, match what each one wants.

    `ending` is a task that is being answered, and so no longer holds a place.
    """
    items = [each.item for each in wanted]
    stored = {
        (item, interpretation): (pk, (places, ready, rank))
        for item, interpretation, pk, places, ready, rank in sql.rows(
            "SELECT item_id, interpretation_id, id, wanted, ready, rank FROM annotation_opening"
            f" WHERE item_id IN {sql.marks(items)}",
            items,
        )
    }
    leases = live_leases(items, now, ending) if any(each.places for each in wanted) else {}
    added, changed = [], []
    # Items that open together keep their order, a microsecond apart.
    for moment, each in enumerate(wanted, tick(now) - len(wanted) + 1):
        for interpretation, places in each.places.items():
            pk, before = stored.pop((each.item, interpretation), (None, None))
            expiries = leases.get((each.item, interpretation), ())
            ready = ready_at(places, expiries, before and before[1], moment)
            if pk is None:
                added.append((project, each.item, each.document, each.rank, interpretation, places, ready))
            elif before != (places, ready, each.rank):
                changed.append((places, ready, each.rank, pk))
    sql.insert_many(Opening, COLUMNS, added)
    sql.run_many("UPDATE annotation_opening SET wanted = %s, ready = %s, rank = %s WHERE id = %s", changed)
    sql.run_many("DELETE FROM annotation_opening WHERE id = %s", [(pk,) for pk, _ in stored.values()])
