"""A task, and what a player is shown of it."""

from typing import Any, NamedTuple

from django.utils.crypto import salted_hmac

from annotation import sql
from annotation.models import Purpose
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


def load_lease(task: int) -> Lease | None:
    row = sql.first(
        "SELECT t.id, t.player_id, t.item_id, i.document_id, i.key, t.interpretation_id, n.answer, t.purpose,"
        " t.served, t.expires, t.sent, t.reply FROM annotation_task t JOIN annotation_item i ON i.id = t.item_id"
        " LEFT JOIN annotation_interpretation n ON n.id = t.interpretation_id WHERE t.id = %s",
        [task],
    )
    return Lease._make(row) if row else None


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
