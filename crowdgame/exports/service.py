"""Writing a project in one of its kind's formats."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import BinaryIO

from annotation.models import Project
from crowdgame.exports.corpus import ExportOptions, corpus_of
from crowdgame.formats import registry
from crowdgame.formats.records import DocumentRecord
from crowdgame.problems import Problem
from validation.game import game_of

# Not in the registry, whose writers see only records: it needs the policy and the model too.
BUNDLE = registry.Format("bundle", "", registry.EVERY, title="Release bundle (zip)", suffix=".zip")


def formats_of(project: Project) -> dict[str, registry.Format]:
    return registry.writers(project.kind) | {BUNDLE.name: BUNDLE}


def format_of(project: Project, name: str) -> registry.Format:
    formats = formats_of(project)
    if name not in formats:
        raise Problem(f"This project has no format “{name}”. Formats: {', '.join(formats)}.")
    return formats[name]


def export(
    project: Project,
    name: str,
    stream: BinaryIO,
    options: ExportOptions | None = None,
    progress: Callable[[str], object] = str,
) -> list[str]:
    """Write the project to a stream. Returns a sentence for each thing that the format could not hold."""
    chosen = format_of(project, name)
    if chosen is BUNDLE:
        from crowdgame.exports import bundle  # Its figures take NumPy.

        return bundle.write(project.pk, stream, options or ExportOptions(), progress)
    corpus = corpus_of(game_of(project.pk), options or ExportOptions(), history=chosen.history)

    def documents() -> Iterator[DocumentRecord]:
        for count, document in enumerate(corpus.documents(), 1):
            if count % 1000 == 0:
                progress(f"Wrote {count:,} documents")
            yield document

    return chosen.write(replace(corpus, documents=documents), stream)
