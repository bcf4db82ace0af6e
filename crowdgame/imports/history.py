"""Storing what an import recorded about its items: decisions, reviews, skips and comments."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import Model

from annotation import sql
from annotation.interpretations import interpretation_ids
from annotation.kinds.base import Answer
from annotation.models import Annotation, Comment, Skip
from annotation.models.answers import MAX_ANSWER_LENGTH
from annotation.models.content import MAX_KEY_LENGTH
from crowdgame.formats.records import (
    BadFile,
    CommentRecord,
    DecisionRecord,
    DocumentRecord,
    ItemRecord,
    SkipRecord,
)
from crowdgame.imports.players import PlayerWriter
from validation.game import Game
from validation.models import Review, Validation
from validation.verdicts import BULK_WORD

# Per table: the columns after `item_id` and `at` that tell one row from another, and then the rest.
_TABLES: dict[type[Model], tuple[tuple[str, ...], tuple[str, ...]]] = {
    Annotation: (("player_id", "interpretation_id"), ("seconds", "rating", "typed", "prompted", "meta")),
    Validation: (("player_id", "interpretation_id", "agree"), ("seconds", "rating", "meta")),
    Review: (("reviewer", "interpretation_id", "word", "explanation"), ("verdict", "precedence", "meta")),
    Skip: (("player_id", "reason"), ("seconds", "meta")),
    Comment: (("player_id", "reason", "text"), ("meta",)),
}

Found = tuple[int, bool, ItemRecord, DocumentRecord]


def _unix(at: datetime | None) -> float | None:
    return None if at is None else at.timestamp()


def _signature(model: type[Model], row: sql.Row) -> int:
    """Times are compared to the second, which is all that some formats keep."""
    return hash((model, row[0], row[1] and int(row[1]), row[2 : 2 + len(_TABLES[model][0])]))


class HistoryWriter:
    def __init__(self, game: Game, players: PlayerWriter, counts: Counter[str]) -> None:
        self.game, self.players, self.counts = game, players, counts
        self.batch = game.project.published + 1
        self.answers: set[str] = set()  # Collected where the kind needs labels.
        self.gold: dict[str, DocumentRecord] = {}
        self._canonical = lru_cache(maxsize=100_000)(self._recorded)
        self.start_file()

    def start_file(self) -> None:
        """Repeats within a file are kept as recorded. Rows that an earlier file brought are not added again."""
        self._met: set[int] = set()
        self._stored: Counter[int] = Counter()

    def _recorded(self, text: str) -> Answer:
        labels = self.game.project.labels
        alike = [] if text in labels else [each for each in labels if each.casefold() == text.casefold()]
        return self.game.kind.recorded(alike[0] if len(alike) == 1 else text)

    def write(self, found: Sequence[Found]) -> None:
        if not found:
            return
        self._remember_stored([pk for pk, new, _, _ in found if not new and pk not in self._met])
        self._met.update(pk for pk, _, _, _ in found)
        players: dict[str, None] = {}
        answers: dict[tuple[int, str], None] = {}
        for pk, _, item, document in found:
            acts: list[DecisionRecord | SkipRecord | CommentRecord] = [
                *item.decisions,
                *item.skips,
                *item.comments,
            ]
            for act in acts:
                if len(act.player) > MAX_KEY_LENGTH:
                    raise BadFile(
                        document.file, f"A player's id is over {MAX_KEY_LENGTH} characters.", document.line
                    )
                players[act.player] = None
            for given in [each.answer for each in item.decisions] + [each.answer for each in item.reviews]:
                answer = self._canonical(given).canonical
                if max(len(answer), len(given)) > MAX_ANSWER_LENGTH:
                    cause = f"The answer “{answer[:40]}…” is over {MAX_ANSWER_LENGTH} characters."
                    raise BadFile(document.file, cause, document.line)
                answers[pk, answer] = None
            if self.game.kind.needs_labels:
                for review in item.reviews:
                    self.gold.setdefault(self._canonical(review.answer).canonical, document)
        if self.game.kind.needs_labels:
            self.answers.update(answer for _, answer in answers)
        self.players.add(players)
        ids = interpretation_ids(self.game.id, answers)

        rows = defaultdict(list)
        leads: dict[int, str] = {}
        for pk, _, item, document in found:
            if item.reviews and id(document) not in leads:
                reviewers = Counter(review.reviewer for each in document.items for review in each.reviews)
                leads[id(document)] = reviewers.most_common(1)[0][0]
            for model, row in self._rows(pk, item, ids, leads.get(id(document))):
                if self._stored and self._stored[signature := _signature(model, row)] > 0:
                    self._stored[signature] -= 1
                    self.counts["already there"] += 1
                else:
                    rows[model].append((*row, self.game.id, self.batch))
        for model, values in rows.items():
            identity, rest = _TABLES[model]
            sql.insert_many(model, ("item_id", "at", *identity, *rest, "project_id", "batch"), values)
            self.counts[f"{model.__name__.lower()}s"] += len(values)

    def _rows(
        self, pk: int, item: ItemRecord, ids: dict[tuple[int, str], int], lead: str | None
    ) -> Iterator[tuple[type[Model], tuple[Any, ...]]]:
        players = self.players.ids
        for each in item.decisions:
            answer, meta = self._canonical(each.answer), sql.as_json(each.meta)
            head = (pk, _unix(each.at), players[each.player], ids[pk, answer.canonical])
            if each.validation:
                yield Validation, (*head, each.agree, each.seconds, each.rating, meta)
            else:
                yield Annotation, (*head, each.seconds, each.rating, answer.typed, each.prompted, meta)
        for review in item.reviews:
            target = ids[pk, self._canonical(review.answer).canonical]
            precedence = Review.Precedence.LEAD if review.reviewer == lead else Review.Precedence.IMPORTED
            if review.word == BULK_WORD:
                precedence = Review.Precedence.BULK
            identity = (review.reviewer[:500], target, review.word[:500], review.explanation)
            yield (
                Review,
                (pk, _unix(review.at), *identity, review.verdict, int(precedence), sql.as_json(review.meta)),
            )
        for skip in item.skips:
            yield (
                Skip,
                (
                    pk,
                    _unix(skip.at),
                    players[skip.player],
                    skip.reason[:100],
                    skip.seconds,
                    sql.as_json(skip.meta),
                ),
            )
        for remark in item.comments:
            said = (remark.reason[:100], remark.text, sql.as_json(remark.meta))
            yield Comment, (pk, _unix(remark.at), players[remark.player], *said)

    def _remember_stored(self, items: Sequence[int]) -> None:
        ids = list(set(items))
        for model, (identity, _) in _TABLES.items() if ids else ():
            columns = ", ".join(("item_id", "at", *identity))
            query = f"SELECT {columns} FROM {model._meta.db_table} WHERE item_id IN {sql.marks(ids)}"
            self._stored.update(_signature(model, row) for row in sql.rows(query, ids))
