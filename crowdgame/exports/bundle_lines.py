"""One pass over a project that judges every item and writes the bundle's JSON Lines files.

No id of the database and no name from an imported file gets into them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import IO

import orjson

from annotation import sql
from annotation.sources import PICTURES
from crowdgame.bundles import layout
from crowdgame.bundles.figures import Figures
from crowdgame.bundles.layout import Line
from crowdgame.exports.corpus import ExportOptions
from crowdgame.exports.judging import shown_result
from crowdgame.exports.tags import TagNotes
from crowdgame.formats.records import DocumentRecord, ItemRecord, ResultRecord
from crowdgame.published import real_players
from crowdgame.snapshots import Progress
from validation.cases import CHUNK, Case, Subject, load_cases, load_decisions
from validation.evidence import Decision
from validation.game import Game
from validation.judge import Judge
from validation.results import with_verdicts
from validation.verdicts import BULK

LINE_FILES = (layout.RESULTS, layout.DOCUMENTS, layout.DECISIONS, layout.REVIEWS, layout.PLAYERS)
_COUNTS = (
    *("documents", "items", "hidden_items", "training_and_control_items"),
    *(
        "annotations",
        "validations",
        "reviews",
        "accepted_in_bulk",
        "players",
        "excluded_players",
        "simulated_players",
    ),
)


class BundleLines:
    def __init__(
        self,
        game: Game,
        judge: Judge,
        options: ExportOptions,
        files: Mapping[str, IO[bytes]],
        progress: Progress,
    ) -> None:
        self.game, self.judge, self.options, self.files, self.progress = game, judge, options, files, progress
        self.figures, self.counts = Figures(game.kind), dict.fromkeys(_COUNTS, 0)
        self.states: Counter[str] = Counter()
        self.pictures: set[str] = set()
        self.players: dict[int, tuple[int, str]] = {}  # By id: their line, and their pseudonym.
        self._active: set[int] = set()
        self._reviewers: dict[str, str] = {}
        self._notes = TagNotes(game) if game.kind.free_text else None

    def _write(self, name: str, line: Line) -> None:
        self.files[name].write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))

    def documents(self) -> Iterator[DocumentRecord]:
        """Write every file. Yields each document with its results, for the table."""
        everyone = real_players(self.game.project)
        names = dict(everyone.values_list("pk", "pseudonym").iterator())
        self.players = {pk: (line, names[pk]) for line, pk in enumerate(sorted(names, key=names.__getitem__))}
        after, size = 0, 5 if self.game.kind.shared_document else 1000
        while found := sql.rows(
            "SELECT id, key, role, title, text, data, image FROM annotation_document"
            " WHERE project_id = %s AND id > %s AND batch <= %s ORDER BY id LIMIT %s",
            [self.game.id, after, self.game.project.published, size],
        ):
            after = found[-1][0]
            yield from self._documents(found)
            self.progress(f"Wrote {self.counts['items']:,} items")
        for ids in sql.chunks(self.players, CHUNK):
            rows = everyone.filter(pk__in=ids).values_list("pk", "excluded", "simulated", "profile")
            for pk, excluded, simulated, profile in sorted(rows, key=lambda row: self.players[row[0]]):
                self._player(pk, excluded, simulated, profile)

    def _player(self, pk: int, excluded: bool, simulated: bool, profile: Line) -> None:
        line = {"player": self.players[pk][1], "excluded": excluded, "simulated": simulated}
        self._write(layout.PLAYERS, line | ({"profile": profile} if self.options.profiles else {}))
        if pk in self._active:
            self.counts["players"] += 1
            self.counts["excluded_players"] += excluded
            self.counts["simulated_players"] += simulated

    def _documents(self, found: Sequence[sql.Row]) -> Iterator[DocumentRecord]:
        project, lines, records, subjects = self.game.project, {}, {}, []
        for pk, key, role, title, text, stored, image in found:
            data = sql.from_json(stored)
            lines[pk] = {
                "document": key,
                "role": role,
                "title": title,
                "text": text,
                "data": data,
                "image": image,
                "items": [],
            }
            records[pk] = DocumentRecord(key, title, text, data)
            if image.startswith(PICTURES):
                self.pictures.add(image)
        items = {}
        for pk, document, key, rank, hidden, stored in sql.rows(
            "SELECT id, document_id, key, rank, hidden, data FROM annotation_item"
            f" WHERE document_id IN {sql.marks(list(lines))} AND batch <= %s ORDER BY document_id, rank, id",
            [*lines, project.published],
        ):
            # What a reader nests here is kept for writing its format back, and may name the source's people.
            plain = {name: each for name, each in sql.from_json(stored).items() if not isinstance(each, dict)}
            item = items[pk] = ItemRecord(key, plain, hidden)
            records[document].items.append(item)
            lines[document]["items"].append({"item": key, "hidden": hidden, "data": item.data})
            subjects.append(Subject(pk, document, key, rank, hidden, lines[document]["role"], {}))
        for line in lines.values():
            self._write(layout.DOCUMENTS, line)
        self.counts["documents"] += len(lines)

        wanted = lines.items() if self.game.kind.has_priors else ()
        sources = {pk: layout.source_of(line, project.labels, project.language) for pk, line in wanted}
        for some in sql.chunks(subjects, CHUNK):
            ids = [each.id for each in some]
            reviews = self._reviews(ids)
            given = load_decisions(self.game, ids, grouped=False) if self.game.kind.free_text else {}
            # The verdicts stored on an item may be waiting for a worker; its reviews are not.
            for case in load_cases(self.game, with_verdicts(self.game, some) if reviews else some, sources):
                pk = case.item.id
                place = {"document": lines[case.item.document]["document"], "item": case.item.key}
                self._decisions(place, case.evidence.decisions, given.get(pk))
                for review in reviews.get(pk, ()):
                    self._write(layout.REVIEWS, place | review)
                items[pk].result = self._result(place, case, reviews.get(pk, ()))
            if self._notes:
                self._notes.add({pk: items[pk] for pk in ids})
        yield from records.values()

    def _decisions(
        self, place: Line, decisions: Sequence[Decision], given: Sequence[Decision] | None
    ) -> None:
        turns: dict[int, int] = {}
        for decision, ungrouped in zip(decisions, given or decisions, strict=True):
            turn = None if decision.turn is None else turns.setdefault(decision.turn, len(turns) + 1)
            line = layout.decision_line(decision, self.players[decision.player][1], ungrouped.answer, turn)
            self._write(layout.DECISIONS, place | line)
            self.counts["validations" if decision.validation else "annotations"] += 1
            self._active.add(decision.player)

    def _reviews(self, items: Sequence[int]) -> dict[int, list[Line]]:
        names = ("answer", "given", "verdict", "precedence", "at", "word", "explanation")
        reviews = defaultdict(list)
        for item, reviewer, *values in sql.rows(
            "SELECT r.item_id, r.reviewer, COALESCE(NULLIF(n.variant_of, ''), n.answer), n.answer, r.verdict,"
            " r.precedence, r.at, r.word, r.explanation FROM validation_review r"
            " JOIN annotation_interpretation n ON n.id = r.interpretation_id"
            f" WHERE r.item_id IN {sql.marks(items)} AND r.batch <= %s ORDER BY r.id",
            [*items, self.game.project.published],
        ):
            pseudonym = self._reviewers.setdefault(reviewer, f"r{len(self._reviewers) + 1}")
            reviews[item].append({"reviewer": pseudonym} | dict(zip(names, values, strict=True)))
            self.counts["reviews"] += reviews[item][-1]["precedence"] != BULK
        return reviews

    def _result(self, place: Line, case: Case, reviews: Sequence[Line]) -> ResultRecord:
        item, kind, result = case.item, self.game.kind, ResultRecord()
        read = layout.verdicts_of(reviews, kind, bulk=False)
        self.counts["accepted_in_bulk"] += len(item.verdicts) - len(read)
        if case.evidence.decisions or item.verdicts:
            crowd = self.judge(case.evidence)
            result = shown_result(
                crowd, item.verdicts, kind, self.options.answers, self.options.min_confidence
            )
            if item.playable:
                self.figures.add(crowd, read)
        self._write(layout.RESULTS, place | layout.result_line(result, kind, read))
        self.counts["items"] += 1
        if item.playable:
            self.states[result.state] += 1
        else:
            self.counts["hidden_items" if item.hidden else "training_and_control_items"] += 1
        return result
