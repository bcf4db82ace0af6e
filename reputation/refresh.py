"""Recomputing stale items: results, tallies, openings and ledgers.

The work is done outside any transaction. It is stored only for the items that nobody changed meanwhile, so
running it twice, or in two workers at once, does no harm.
"""

import time
from collections import Counter
from collections.abc import Sequence

from django.db import transaction

from annotation import sql
from annotation.models import Annotation, Document, Item, Project, Purpose
from annotation.staleness import mark_stale
from reputation import ledger, tag_groups
from reputation.models import Ledger, Standing
from reputation.standings import add_counts, mark_regraded
from validation import results
from validation.cases import Subject, load_cases, subjects
from validation.game import Game, game_of
from validation.models import Result

BATCH = 250  # Small enough that players never wait long for the write lock.


def refresh_items(project: int, only: Sequence[int] = (), limit: int = BATCH) -> int:
    """Recompute the items that have been stale longest, or the given ones. Returns how many were stale."""
    versions: dict[int, int] = dict(
        sql.rows(
            "SELECT id, version FROM annotation_item WHERE stale_since IS NOT NULL AND "
            + (f"id IN {sql.marks(only)}" if only else "project_id = %s")
            + " AND batch <= (SELECT published FROM annotation_project WHERE id = %s)"
            " ORDER BY stale_since LIMIT %s",
            [*(only or [project]), project, max(limit, len(only))],
        )
    )
    if not versions:
        return 0
    # Only now: whoever changes a setting marks items stale afterwards, so these settings are new enough.
    game = game_of(project)
    ids = sorted(versions)
    topic = tag_groups.group_tags(game, ids).__getitem__ if game.kind.free_text else game.kind.answer_class
    before = subjects(f"i.id IN {sql.marks(ids)}", ids, "ORDER BY i.id")
    items = results.with_verdicts(game, before)
    regraded = {new.id: new for old, new in zip(before, items, strict=True) if old.verdicts != new.verdicts}
    judged = [results.judge_case(game, case) for case in load_cases(game, items)]
    old_entries: dict[int, str] = dict(
        sql.rows(f"SELECT item_id, entries FROM reputation_ledger WHERE item_id IN {sql.marks(ids)}", ids)
    )
    new_entries = {
        item.id: ledger.entries(evidence, item.verdicts, game.policy, game.kind, topic)
        for (item, evidence), _ in judged
    }

    with transaction.atomic():
        current = sql.rows(
            f"SELECT id, version FROM annotation_item WHERE id IN {sql.marks(ids)} AND stale_since IS NOT NULL"
            f" ORDER BY id{sql.locking()}",
            ids,
        )
        done = [pk for pk, version in current if versions[pk] == version]
        if not done:
            return len(ids)
        kept = set(done)
        results.store(game, [each for each in judged if each.case.item.id in kept], time.time())
        _store_ledgers(
            project, {pk: (sql.from_json(old_entries.get(pk)) or {}, new_entries[pk]) for pk in done}
        )
        _store_verdicts(game, [item for item in regraded.values() if item.id in kept])
        sql.run(f"UPDATE annotation_item SET stale_since = NULL WHERE id IN {sql.marks(done)}", done)
    return len(ids)


def _store_ledgers(project: int, entries: dict[int, tuple[ledger.Entries, ledger.Entries]]) -> None:
    differences: dict[int, Counter[str]] = {}
    changed = []
    for item, (before, after) in entries.items():
        if before != after:
            ledger.add_difference(differences, before, after)
            changed.append((item, sql.as_json(after)))
    sql.upsert_many(Ledger, ("item_id", "entries"), changed)
    add_counts(project, differences)


def _store_verdicts(game: Game, items: Sequence[Subject]) -> None:
    if not items:
        return
    sql.run_many(
        "UPDATE annotation_item SET verdicts = %s WHERE id = %s",
        [(sql.as_json(item.verdicts or None), item.id) for item in items],
    )
    tested = Annotation.objects.filter(item__in=[item.id for item in items]).exclude(purpose=Purpose.WORK)
    mark_regraded(game.id, list(tested.values_list("player", flat=True).distinct()))
    if any(item.role != Document.Role.CORPUS for item in items):
        Project(pk=game.id).touch()


def recheck(project: int, limit: int = BATCH) -> bool:
    """Take the next step in re-evaluating a project after its settings or model changed. False if none is due."""
    pending = Project.objects.filter(pk=project, recheck_after__isnull=False)
    if not pending.exists():
        return False
    with transaction.atomic():
        state = (
            pending.select_for_update(no_key=True).values_list("recheck_after", "recheck_settings").first()
        )
        if state is None:
            return False
        after, settings_changed = state
        # A refit can change only the items that have a result.
        rows = Item.objects.all() if settings_changed else Result.objects.all()
        following = rows.filter(project=project, pk__gt=after).order_by("pk")
        ids = list(following.values_list("pk", flat=True)[:limit])
        mark_stale(Item.objects.filter(pk__in=ids))
        if len(ids) == limit:
            pending.update(recheck_after=ids[-1])
            return True
        pending.update(recheck_after=None, recheck_settings=False)
        if settings_changed:
            mark_regraded(
                project, list(Standing.objects.filter(project=project).values_list("pk", flat=True))
            )
    return True
