"""A task, and what a player is shown of it."""

from typing import Any, NamedTuple

from django.utils.crypto import salted_hmac

from annotation import sql
from annotation.models import Purpose, Task
from validation.game import Game


class Lease(NamedTuple):
    id: int
    player: int
    item: int
    document: int
    key: str
    interpretation: int | None
    answer: str | None  # The one to validate.
    purpose: str
    served: float
    expires: float
    sent: str
    reply: str


# Subqueries rather than joins, so that an insert can return the same columns.
_LEASE = (
    "id, player_id, item_id, (SELECT document_id FROM annotation_item i WHERE i.id = item_id),"
    " (SELECT i.key FROM annotation_item i WHERE i.id = item_id), interpretation_id,"
    " (SELECT answer FROM annotation_interpretation n WHERE n.id = interpretation_id),"
    " purpose, served, expires, sent, reply"
)


def load_lease(task: int) -> Lease | None:
    row = sql.first(f"SELECT {_LEASE} FROM annotation_task WHERE id = %s", [task])
    return Lease._make(row) if row else None


def new_lease(**columns: object) -> Lease:
    return Lease._make(sql.insert(Task, _LEASE, **columns))


def show(game: Game, lease: Lease) -> dict[str, Any]:
    """The task as the API sends it. It holds no id by which a control item could be told from any other."""
    task: dict[str, Any] = {
        "id": lease.id,
        "mode": "annotate" if lease.interpretation is None else "validate",
        "training": lease.purpose == Purpose.TRAINING,
        "item": game.kind.present(game.source(lease.document), lease.key),
    }
    if game.kind.shared_document:
        task["document"] = salted_hmac("document", f"{lease.document} {game.project.stamp}").hexdigest()[:16]
    if lease.interpretation is not None:
        task["interpretation"] = lease.answer
    return task
