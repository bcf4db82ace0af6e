"""The release bundle: one zip, read at one moment, from which a project's results can be recomputed."""

import hashlib
import io
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO

import orjson
from django.core.files.storage import default_storage

from annotation.models import Project
from crowdgame.bundles import layout
from crowdgame.bundles.card import data_card
from crowdgame.exports.bundle_lines import LINE_FILES, BundleLines
from crowdgame.exports.corpus import ExportOptions, judge_for, own_columns
from crowdgame.formats.records import Corpus
from crowdgame.formats.tabular import results
from crowdgame.formats.wording import counted
from crowdgame.formats.zips import new_entry, stamp
from crowdgame.snapshots import Progress, snapshot
from validation.game import Game
from validation.reliability import Parameters


class _Hashing(io.RawIOBase):
    def __init__(self, stream: IO[bytes]) -> None:
        self.stream, self.digest = stream, hashlib.sha256()

    def write(self, content: Any) -> int:
        self.digest.update(content)
        return self.stream.write(content)


class _Bundle:
    """A zip that keeps the checksum of each of its files."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.checksums: dict[str, str] = {}

    @contextmanager
    def open(self, name: str, compress: bool = True) -> Iterator[Any]:
        with new_entry(self.archive, name, compress) as entry:
            yield (hashing := _Hashing(entry))
        self.checksums[name] = hashing.digest.hexdigest()

    def copy(self, name: str, source: IO[bytes], compress: bool = True) -> None:
        with self.open(name, compress) as entry:
            shutil.copyfileobj(source, entry, 1 << 20)

    def add_json(self, name: str, value: object) -> None:
        self.copy(
            name, io.BytesIO(orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))
        )


def write(project: int, stream: BinaryIO, options: ExportOptions, progress: Progress = str) -> list[str]:
    """Returns a sentence for each thing that it left out."""
    with ExitStack() as stack:
        archive = stack.enter_context(zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=3))
        bundle = _Bundle(archive)
        # A zip takes one file at a time, and one pass over the project fills several.
        spools = {name: stack.enter_context(TemporaryFile()) for name in LINE_FILES}
        with snapshot(progress) as show, bundle.open(layout.TABLE) as table:
            game = Game(Project.objects.get(pk=project))
            options.check(game)
            lines = BundleLines(game, judge_for(game, options.rule), options, spools, show)
            corpus = Corpus(game.project.slug, game.project.name, game.kind.name, lines.documents)
            results.write(replace(corpus, own_columns=partial(own_columns, game)), table)
        progress("Compressing")
        for name, spool in spools.items():
            spool.seek(0)
            bundle.copy(name, spool)
        if lines.judge.parameters:
            bundle.copy(layout.MODEL, io.BytesIO(_renumbered(lines.judge.parameters, lines).to_bytes()))
        lost = _add_pictures(bundle, lines.pictures)
        _describe(bundle, lines, options)
    left_out = [
        "Left out skips, comments and answers to training and control tasks: no result rests on them."
    ]
    return left_out + (
        [f"Left out {counted(lost, 'picture')} that the site's storage has lost."] if lost else []
    )


def _renumbered(parameters: Parameters, lines: BundleLines) -> Parameters:
    """With each player's line in the bundle for their id. One who has been deleted gets a negative number."""
    players = {
        lines.players[pk][0] if pk in lines.players else -1 - row: row
        for pk, row in parameters.players.items()
    }
    return replace(parameters, players=players)


def _add_pictures(bundle: _Bundle, names: set[str]) -> int:
    lost = 0
    for name in sorted(names):
        try:
            picture = default_storage.open(name)
        except FileNotFoundError:
            lost += 1
            continue
        with picture:
            bundle.copy(name, picture, compress=False)
    return lost


def _describe(bundle: _Bundle, lines: BundleLines, options: ExportOptions) -> None:
    project, agreement = lines.game.project, lines.figures.as_json()
    rules = {
        "kind": project.kind,
        "labels": project.labels,
        "language": project.language,
        "preset": project.policy,
        "policy": asdict(lines.judge.policy),
        "answers": options.answers,
        "min_confidence": options.min_confidence,
    }
    bundle.add_json(layout.POLICY, rules)
    bundle.add_json(layout.AGREEMENT, agreement)
    manifest = stamp(layout.NAME, layout.FORMAT) | {
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "project": {
            name: getattr(project, name) for name in ("slug", "name", "description", "licence", "state")
        },
        "counts": lines.counts,
        "states": dict(lines.states.most_common()),
        "profiles": options.profiles,
        "files": bundle.checksums,
    }
    bundle.copy(layout.CARD, io.BytesIO(data_card(manifest, rules, agreement, project.instructions).encode()))
    bundle.add_json(layout.MANIFEST, manifest)
