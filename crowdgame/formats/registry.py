"""Every format, and the choice of a reader for a file, a folder or a zip."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from crowdgame.formats import limits
from crowdgame.formats.album import PICTURES, Album
from crowdgame.formats.decoding import read_head
from crowdgame.formats.records import BadFile, Corpus, DocumentRecord, Notice, ReadOptions, Record
from crowdgame.formats.sources import Source, open_sources, permitted


@dataclass(frozen=True)
class Format:
    name: str
    module: str  # Below crowdgame.formats, with `read`, `write` or both. Imported on first use.
    kinds: tuple[str, ...]  # Empty for every kind.
    reads: str = ""  # File suffixes, separated by spaces.
    sniff: str = ""  # Where formats share a suffix, the first whose pattern is in the file's start wins.
    title: str = ""  # Of its export.
    suffix: str = ""  # Of its export; empty if it has no writer.
    history: bool = True  # Whether its writer needs decisions and reviews, or only results, which is quicker.

    def serves(self, kind: str) -> bool:
        return not self.kinds or kind in self.kinds

    def read(self, path: Path, options: ReadOptions) -> Iterator[Record]:
        records: Iterator[Record] = import_module(f"crowdgame.formats.{self.module}").read(path, options)
        return records

    def write(self, corpus: Corpus, stream: BinaryIO) -> list[str]:
        left_out: list[str] = import_module(f"crowdgame.formats.{self.module}").write(corpus, stream)
        return left_out


EVERY, ANAPHORA, CHOICE, TAGGING = (), ("anaphora",), ("choice",), ("tagging",)
PICTURED = CHOICE + TAGGING
TABLES = ".csv .tsv .tab .txt .xlsx .xlsm .jsonl .ndjson .json"
_IIIF = r'presentation\\?/\d\\?/context\.json|"@?type"\s*:\s*"(sc:Manifest|sc:Collection|Manifest)"'
_ANNOTATIONS = r'anno\.jsonld|ns/oa#|ns/openannotation|"type"\s*:\s*"Annotation(Page|Collection)?"'

# fmt: off
FORMATS = (
    Format("csv", "tabular.results", EVERY, title="Results (CSV)", suffix=".csv", history=False),
    Format("jsonl", "result_lines", EVERY, title="Results in full (JSON Lines)", suffix=".jsonl", history=False),
    Format("decisions", "tabular.decisions", EVERY, title="Every decision (CSV)", suffix=".csv"),
    Format("text", "plain_text", ANAPHORA, ".txt .text"),
    Format("conll", "conll", ANAPHORA, ".conll .conll12 .gold_conll .v4_gold_conll .txt",
           r"(?im)^# ?begin document", "Chains (CoNLL-2012)", ".conll", history=False),
    Format("conllu", "corefud", ANAPHORA, ".conllu .conll .txt", r"(?m)^# ?(global\.Entity|sent_id) ?=",
           "Chains (CorefUD CoNLL-U)", ".conllu", history=False),
    Format("conllua", "conllua", ANAPHORA, title="Chains and non-referring (CoNLL-UA)", suffix=".conllua",
           history=False),
    Format("jsonlines", "jsonlines", ANAPHORA, ".jsonlines .jsonl .ndjson .json", "",
           "Chains (coreference jsonlines)", ".jsonlines", history=False),
    Format("masxml", "masxml", ANAPHORA, ".xml", "", "Game files (MAS-XML, in a zip)", ".zip"),
    Format("choice-table", "tabular.choice", CHOICE, TABLES),
    Format("artwork-table", "museum.artworks", TAGGING, TABLES),
    Format("iiif", "museum.iiif", TAGGING, ".json .jsonld", _IIIF),
    Format("web-annotation", "open_annotation.json_ld", TAGGING, ".json .jsonld", _ANNOTATIONS,
           "W3C Web Annotation (JSON-LD)", ".jsonld"),
    Format("turtle", "open_annotation.turtle", TAGGING, ".ttl .nt", "", "W3C Web Annotation (Turtle)", ".ttl"),
    Format("open-annotation", "open_annotation.rdf_xml", TAGGING, ".rdf .xml"),
)
# fmt: on


def writers(kind: str) -> dict[str, Format]:
    return {format.name: format for format in FORMATS if format.suffix and format.serves(kind)}


def suffixes(kind: str) -> list[str]:
    """The types of file that a kind takes."""
    found = (suffix for format in FORMATS if format.serves(kind) for suffix in format.reads.split())
    return [*dict.fromkeys(found), *(PICTURES if kind in PICTURED else ()), ".zip"]


@contextmanager
def opened(paths: Sequence[Path], options: ReadOptions) -> Iterator[list[Iterator[Record]]]:
    """The records of each file, folder or zip, and last the pictures that no row named.

    A table may name pictures in any of them, or in and below its own folder. So give each upload a folder of its own.
    """
    with open_sources(paths, suffixes(options.kind), _takes(options.kind)) as sources:
        album = Album()
        for source in sources if options.kind in PICTURED else ():
            album.add(source.files)
        yield [*(_read_source(source, options, album) for source in sources), album.unclaimed()]


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    with opened([path], options) as files:
        yield from chain.from_iterable(files)


def _read_source(source: Source, options: ReadOptions, album: Album) -> Iterator[Record]:
    yield from source.notices
    files = {name: path for name, path in source.files.items() if name not in album.pictures}
    namesakes = Counter(path.name for path in files.values())
    found, why = len(files) < len(source.files), "."
    for name, path in files.items():
        for record in _read_file(path, name, options):
            if isinstance(record, DocumentRecord):
                record.file = name
                if options.kind not in PICTURED and namesakes[path.name] > 1 and record.key == path.stem:
                    record.key = name.removesuffix(path.suffix)
                if record.image or album.pictures:
                    album.attach(record, path.parent)
            if isinstance(record, Notice):
                why = f": {record.text.removeprefix(f'{source.path.name}: ')}"
            else:
                found = True
            yield record
    if not found:  # A reader's last notice says why.
        raise BadFile(source.path, f"There is nothing to import{why}")


def _read_file(path: Path, name: str, options: ReadOptions) -> Iterator[Record]:
    try:
        with permitted(path):
            yield from _reader(path, options.kind).read(path, options)
    except BadFile as error:
        if error.file != path.name:
            raise
        raise type(error)(name, error.cause, error.line) from None


def _reader(path: Path, kind: str) -> Format:
    suffix = path.suffix.lower()
    formats = [format for format in FORMATS if format.serves(kind) and suffix in format.reads.split()]
    if not formats:
        raise BadFile(path, f"This type of file cannot be read. {_takes(kind)}")
    if not path.stat().st_size:
        raise BadFile(path, "The file is empty.")
    limits.check_size(path, limits.MAX_FILE_BYTES)
    if len(formats) > 1:
        head = read_head(path)
        formats.sort(
            key=lambda format: (not (format.sniff and re.search(format.sniff, head)), bool(format.sniff))
        )
    return formats[0]


def _takes(kind: str) -> str:
    return f"A project of the {kind} kind takes {', '.join(suffixes(kind))}, or a folder of them."
