"""Loading items with their decisions, in the form that the mathematics takes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from annotation import sql
from annotation.kinds.base import Source
from annotation.openings import Wanted
from annotation.sources import load_sources
from annotation.staleness import STALE
from validation.evidence import NO_PRIOR, Decision, Evidence, Need
from validation.game import Game

CHUNK = 2000


class Subject(NamedTuple):
    """An item's own row."""

    id: int
    document: int
    key: str
    rank: int
    hidden: bool
    role: str
    verdicts: dict[str, bool]

    @property
    def playable(self) -> bool:
        return self.role == "corpus" and not self.hidden

    @property
    def gold(self) -> list[str]:
        return sorted(answer for answer, verdict in self.verdicts.items() if verdict)


class Case(NamedTuple):
    item: Subject
    evidence: Evidence


# A subquery rather than a join, so that an update can return the same columns.
_ROLE = "SELECT role FROM annotation_document d WHERE d.id = document_id"
_SUBJECT = f"id, document_id, key, rank, hidden, ({_ROLE}), verdicts"


def _subject(row: sql.Row) -> Subject:
    return Subject._make((*row[:6], sql.from_json(row[6]) or {}))


def subjects(where: str, parameters: Sequence[object], rest: str = "") -> list[Subject]:
    found = sql.rows(f"SELECT {_SUBJECT} FROM annotation_item i WHERE {where} {rest}", parameters)
    return list(map(_subject, found))


def changing_subject(item: int, now: float) -> Subject:
    """An item that is about to get a decision, locked and marked stale."""
    query = f"UPDATE annotation_item SET {STALE} WHERE id = %s RETURNING {_SUBJECT}"
    return _subject(sql.rows(query, [now, item])[0])


def _order(row: sql.Row) -> tuple[float, int, int]:
    """By time, with untimed decisions first, and then as stored."""
    return (row[7] or 0.0, row[3], row[11])


def load_decisions(game: Game, items: Sequence[int], grouped: bool = True) -> dict[int, list[Decision]]:
    """Each item's decisions in order, with spelling variants under their group's answer unless told not to."""
    answer = "COALESCE(NULLIF(n.variant_of, ''), n.answer)" if grouped else "n.answer"
    select = (
        f"SELECT x.item_id, x.player_id, {answer}, {{validation}}, {{agree}}, x.seconds, x.rating, x.at,"
        " {prompted}, p.excluded, x.task_id, x.id FROM {table} x"
        " JOIN annotation_interpretation n ON n.id = x.interpretation_id"
        " JOIN annotation_player p ON p.id = x.player_id"
        f" WHERE x.item_id IN {sql.marks(items)} AND x.batch <= %s AND NOT p.trial"
    )
    annotations = select.format(
        table="annotation_annotation", validation="FALSE", agree="TRUE", prompted="x.prompted"
    )
    validations = select.format(
        table="validation_validation", validation="TRUE", agree="x.agree", prompted="FALSE"
    )
    found = sql.rows(
        f"{annotations} AND x.purpose = 'work' UNION ALL {validations}", [*items, game.project.published] * 2
    )
    found.sort(key=_order)
    decisions = defaultdict(list)
    for item, player, text, validation, agree, seconds, rating, at, prompted, excluded, task, _ in found:
        decisions[item].append(
            Decision(
                player,
                text,
                bool(validation),
                bool(agree),
                seconds,
                rating,
                at,
                bool(prompted),
                excluded,
                task,
            )
        )
    return decisions


def load_cases(
    game: Game, items: Sequence[Subject], sources: Mapping[int, Source] | None = None
) -> list[Case]:
    decisions = load_decisions(game, [item.id for item in items]) if items else {}
    if not game.kind.has_priors:
        return [Case(item, Evidence(decisions.get(item.id, ()), NO_PRIOR)) for item in items]
    if sources is None:
        documents = {item.document for item in items}
        few = len(documents) <= 20
        sources = {pk: game.source(pk) for pk in documents} if few else load_sources(game.project, documents)
    return [
        Case(item, Evidence(decisions.get(item.id, ()), game.kind.prior(sources[item.document], item.key)))
        for item in items
    ]


def all_subjects(game: Game) -> Iterator[list[Subject]]:
    """Every item of the project, hidden ones too, a chunk at a time."""
    after = 0
    while items := subjects(
        "i.project_id = %s AND i.id > %s AND i.batch <= %s",
        [game.id, after, game.project.published],
        f"ORDER BY i.id LIMIT {CHUNK}",
    ):
        yield items
        after = items[-1].id


def all_cases(game: Game) -> Iterator[Case]:
    for items in all_subjects(game):
        yield from load_cases(game, items)


def wanted(game: Game, needs: Sequence[tuple[Subject, Need]]) -> list[Wanted]:
    """The places to offer for each item's need: none for hidden and gold items, or for withheld answers."""
    validated = [item.id for item, need in needs if need.validations]
    showable = {}
    if validated:
        for pk, item_id, answer, moderation in sql.rows(
            "SELECT id, item_id, answer, moderation FROM annotation_interpretation"
            f" WHERE item_id IN {sql.marks(validated)}",
            validated,
        ):
            if game.kind.well_formed(answer) and not (
                game.kind.free_text and game.withheld(answer, moderation)
            ):
                showable[item_id, answer] = pk
    result = []
    for item, need in needs:
        places: dict[int | None, int] = {None: need.annotations} if need.annotations > 0 else {}
        for answer, count in need.validations.items():
            if count > 0 and (item.id, answer) in showable:
                places[showable[item.id, answer]] = count
        result.append(Wanted(item.id, item.document, item.rank, places if item.playable else {}))
    return result
