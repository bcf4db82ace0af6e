"""What workers add to typed answers: plural groups, spelling suggestions, topics and the blocklist."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.db import transaction

from annotation import sql
from annotation.models import Document, Moderation
from reputation.models import Term
from validation.game import Game


class Entry(NamedTuple):
    looked_up_in: str
    lemma: str
    topic: str
    suggestion: str


@lru_cache(maxsize=100_000)
def look_up(tag: str, language: str) -> Entry:
    """Entries are stored, so that only a process that meets a new tag has to load the dictionaries."""
    from reputation.lexicon import spelling, topics, variants, wordnet

    words = wordnet.load(settings.WORDNET_FOLDER)
    return Entry(
        language,
        variants.group_key(tag, language, words),
        topics.topic_of(tag, language, words),
        spelling.suggestion(tag, language, words) or "",
    )


def terms_waiting(game: Game) -> bool:
    return game.kind.free_text and Term.objects.filter(project=game.id, lemma="").exists()


def look_up_terms(game: Game) -> None:
    """Give the vocabulary's terms their lemmas, so that a singular tag finds a plural term."""
    if not terms_waiting(game):
        return
    from reputation.lexicon import variants, wordnet

    words, language = wordnet.load(settings.WORDNET_FOLDER), game.project.language
    for some in sql.chunks(
        list(Term.objects.filter(project=game.id, lemma="").values_list("pk", "term")), 2000
    ):
        lemmas = [(variants.group_key(term, language, words) or "?", pk) for pk, term in some]
        with transaction.atomic():
            sql.run_many("UPDATE reputation_term SET lemma = %s WHERE id = %s", lemmas)


def group_tags(game: Game, items: Sequence[int]) -> dict[str, str]:
    """Bring the items' tags up to date. Returns each tag's topic."""
    stored = sql.rows(
        f"SELECT n.id, n.item_id, n.answer, d.role, n.moderation, n.variant_of, {', '.join(Entry._fields)}"
        " FROM annotation_interpretation n JOIN annotation_item i ON i.id = n.item_id"
        f" JOIN annotation_document d ON d.id = i.document_id WHERE n.item_id IN {sql.marks(items)} ORDER BY n.id",
        items,
    )
    language = game.project.language
    entries = {
        row[2]: Entry._make(row[6:]) if row[6] == language else look_up(row[2], language) for row in stored
    }
    groups = defaultdict(list)
    for _, item, answer, *_ in stored:
        groups[item, entries[answer].lemma].append(answer)

    changed, moderated = [], []
    for pk, item, answer, role, moderation, *before in stored:
        entry = entries[answer]
        # A group goes by its dictionary form if anybody typed that, and else by its first spelling.
        name = entry.lemma if entry.lemma in groups[item, entry.lemma] else groups[item, entry.lemma][0]
        # Training answers are marked as they arrive, against gold that must not be renamed later.
        after = ["" if name == answer or role != Document.Role.CORPUS else name, *entry]
        if after != before:
            changed.append((*after, pk))
        if moderation in (Moderation.UNSEEN, Moderation.BLOCKED):
            verdict = Moderation.BLOCKED if game.withheld(answer, moderation) else Moderation.UNSEEN
            if verdict != moderation:
                moderated.append((verdict.value, pk, moderation))
    if changed or moderated:
        assignments = ", ".join(f"{name} = %s" for name in ("variant_of", *Entry._fields))
        with transaction.atomic():
            sql.run_many(f"UPDATE annotation_interpretation SET {assignments} WHERE id = %s", changed)
            sql.run_many(
                "UPDATE annotation_interpretation SET moderation = %s WHERE id = %s AND moderation = %s",
                moderated,
            )
    # A tag that arrived this instant has no topic yet, but its item is then judged again anyway.
    return defaultdict(str, {answer: entry.topic for answer, entry in entries.items()})
