"""What workers add to typed answers: plural groups, spelling suggestions, the blocklist and topics."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from django.db import transaction

from annotation import sql
from annotation.models import Moderation
from validation.game import Game


def group_tags(game: Game, items: Sequence[int]) -> None:
    stored = sql.rows(
        "SELECT id, item_id, answer, variant_of, suggestion, moderation FROM annotation_interpretation"
        f" WHERE item_id IN {sql.marks(items)} ORDER BY id",
        items,
    )
    if not stored:
        return
    language = game.project.language
    groups = defaultdict(list)
    for _, item, answer, *_ in stored:
        groups[item, group_key(answer, language)].append(answer)
    changed, moderated = [], []
    for pk, item, answer, variant_of, suggested, moderation in stored:
        key = group_key(answer, language)
        # The group goes by its dictionary form if anybody typed that, and else by its first spelling.
        name = key if key in groups[item, key] else groups[item, key][0]
        after = ("" if name == answer else name, suggestion(answer, language) or "")
        if after != (variant_of, suggested):
            changed.append((*after, pk))
        if moderation in (Moderation.UNSEEN, Moderation.BLOCKED):
            now = Moderation.BLOCKED if game.withheld(answer, moderation) else Moderation.UNSEEN
            if now != moderation:
                moderated.append((now.value, pk, moderation))
    if changed or moderated:
        with transaction.atomic():
            sql.run_many(
                "UPDATE annotation_interpretation SET variant_of = %s, suggestion = %s WHERE id = %s", changed
            )
            sql.run_many(
                "UPDATE annotation_interpretation SET moderation = %s WHERE id = %s AND moderation = %s",
                moderated,
            )


def group_key(tag: str, language: str) -> str:
    return tag


def suggestion(tag: str, language: str) -> str:
    return ""


def topic_finder(game: Game) -> Callable[[str], str]:
    """From a right answer to the topic whose reputation it bears on."""
    return game.kind.answer_class
