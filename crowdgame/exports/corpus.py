"""A stored project as the records that writers take. Results are judged afresh, so they are never stale."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from annotation import sql
from annotation.models import Player
from annotation.sources import picture_address
from crowdgame.exports.history import add_gold, add_play
from crowdgame.exports.judging import shown_result
from crowdgame.exports.tags import TagNotes
from crowdgame.formats.records import (
    Corpus,
    DocumentRecord,
    ItemRecord,
    PlayerRecord,
    ResultRecord,
)
from crowdgame.problems import Problem
from crowdgame.published import real_players, visible_documents
from reputation.refit import fit_model
from validation.cases import Case, load_cases, subjects
from validation.game import Game
from validation.judge import Judge
from validation.policy import Scoring

Decide = Callable[[Case], ResultRecord]
ANSWERS = ("best", "crowd", "gold")


@dataclass(frozen=True)
class ExportOptions:
    rule: str = ""  # A scoring rule, in place of the project's.
    min_confidence: float = 0.0  # An answer below it is left blank.
    answers: str = "best"  # The experts' where they reviewed and else the crowd's, or only one of the two.
    profiles: bool = False  # Include players' questionnaire answers.

    def check(self, game: Game) -> None:
        if self.rule and self.rule not in list(Scoring):
            raise Problem(f"There is no rule “{self.rule}”. Rules: {', '.join(Scoring)}.")
        if self.rule == Scoring.MODEL and game.kind.many_answers:
            raise Problem("The model scores only kinds in which each item has one true answer.")
        if self.answers not in ANSWERS:
            raise Problem(f"Answers must be one of {', '.join(ANSWERS)}.")
        if not 0 <= self.min_confidence <= 1:
            raise Problem("The confidence floor must be between 0 and 1.")


def judge_for(game: Game, rule: str) -> Judge:
    if not rule or rule == game.policy.scoring:
        return game.judge
    policy = replace(game.policy, scoring=Scoring(rule))
    return Judge(policy, game.kind, game.project.labels, fit_model(game) if policy.adaptive else None)


def corpus_of(
    game: Game, options: ExportOptions, history: bool = True, result: Decide | None = None
) -> Corpus:
    """Without `history`, items carry their results alone, which is quicker."""
    options.check(game)
    result = result or partial(_result, game, judge_for(game, options.rule), options)
    project = game.project
    return Corpus(
        slug=project.slug,
        name=project.name,
        kind=project.kind,
        documents=partial(_documents, game, result, history, options.answers != "crowd"),
        players=partial(_players, game, options),
        licence=project.licence,
        own_columns=partial(own_columns, game),
    )


def _players(game: Game, options: ExportOptions) -> Iterator[PlayerRecord]:
    players = real_players(game.project)
    rows = players.order_by("pk").values_list("pseudonym", "anonymous", "profile", "excluded", "override")
    for pseudonym, anonymous, profile, excluded, override in rows:
        standing = False if override == Player.Override.REINSTATE else excluded or None
        yield PlayerRecord(pseudonym, anonymous, profile if options.profiles else {}, standing)


def own_columns(game: Game) -> list[str]:
    if game.kind.shared_document or game.kind.many_answers:
        return []
    documents = visible_documents(game.project).exclude(data={})
    rows = documents.order_by("pk").values_list("data", flat=True).iterator()
    return list(dict.fromkeys(chain.from_iterable(rows)))


def _documents(game: Game, result: Decide, history: bool, gold: bool) -> Iterator[DocumentRecord]:
    notes = TagNotes(game) if game.kind.free_text else None
    after, size = 0, 5 if game.kind.shared_document else 1000
    while found := sql.rows(
        "SELECT id, key, title, text, data, image FROM annotation_document"
        " WHERE project_id = %s AND id > %s AND batch <= %s ORDER BY id LIMIT %s",
        [game.id, after, game.project.published, size],
    ):
        documents = {
            pk: DocumentRecord(key, title, text, sql.from_json(data), picture_address(image))
            for pk, key, title, text, data, image in found
        }
        after, ids = found[-1][0], list(documents)
        items = {}
        for some in sql.chunks(
            subjects(f"i.document_id IN {sql.marks(ids)}", ids, "ORDER BY i.rank, i.id"), 2000
        ):
            for case in load_cases(game, some):
                item = case.item
                data = dict(game.source(item.document).items[item.key]) if game.kind.shared_document else {}
                items[item.id] = ItemRecord(item.key, data, item.hidden, result=result(case))
                documents[item.document].items.append(items[item.id])
        for part in sql.chunks(items.items(), 2000):
            if history:
                add_play(game, dict(part))
            if history and gold:
                add_gold(game, dict(part))
            if notes:
                notes.add(dict(part))
        yield from documents.values()


def _result(game: Game, judge: Judge, options: ExportOptions, case: Case) -> ResultRecord:
    verdicts = {} if options.answers == "crowd" else case.item.verdicts
    if not (case.evidence.decisions or verdicts):
        return ResultRecord()
    return shown_result(judge(case.evidence), verdicts, game.kind, options.answers, options.min_confidence)
