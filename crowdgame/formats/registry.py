"""Every format, and the choice of a reader for a file, a folder or a zip."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from crowdgame.formats import limits
from crowdgame.formats.album import PICTURES, Album
from crowdgame.formats.archives import files_in, unpacked
from crowdgame.formats.decoding import read_head
from crowdgame.formats.records import BadFile, Corpus, DocumentRecord, Notice, ReadOptions, Record
from crowdgame.formats.wording import listed


@dataclass(frozen=True)
class Format:
    name: str
    module: str  # Below crowdgame.formats, with `read`, `write` or both. Imported on first use.
    kinds: tuple[str, ...]  # Empty for every kind.
    reads: str = ""  # File suffixes, separated by spaces.
    sniff: str = ""  # Where formats share a suffix, the first whose pattern is in the file's start wins.
    title: str = ""  # Of its export.
    suffix: str = ""  # Of its export; empty if it has no writer.

    def serves(self, kind: str) -> bool:
        return not self.kinds or kind in self.kinds

    def read(self, path: Path, options: ReadOptions) -> Iterator[Record]:
        records: Iterator[Record] = import_module(f"crowdgame.formats.{self.module}").read(path, options)
        return records

    def write(self, corpus: Corpus, stream: BinaryIO) -> list[str]:
        left_out: list[str] = import_module(f"crowdgame.formats.{self.module}").write(corpus, stream)
        return left_out


EVERY, ANAPHORA, CHOICE, TAGGING = (), ("anaphora",), ("choice",), ("tagging",)
TABLES = ".csv .tsv .tab .txt .xlsx .xlsm .jsonl .ndjson .json"
_IIIF = r'presentation\\?/\d\\?/context\.json|"@?type"\s*:\s*"(sc:Manifest|sc:Collection|Manifest)"'
_ANNOTATIONS = r'anno\.jsonld|ns/oa#|ns/openannotation|"type"\s*:\s*"Annotation(Page|Collection)?"'

# fmt: off
FORMATS = (
    Format("csv", "tabular.results", EVERY, title="Results (CSV)", suffix=".csv"),
    Format("jsonl", "result_lines", EVERY, title="Results in full (JSON Lines)", suffix=".jsonl"),
    Format("decisions", "tabular.decisions", EVERY, title="Every decision (CSV)", suffix=".csv"),
    Format("text", "plain_text", ANAPHORA, ".txt .text"),
    Format("conll", "conll", ANAPHORA, ".conll .conll12 .gold_conll .v4_gold_conll .txt",
           r"(?im)^# ?begin document", "Chains (CoNLL-2012)", ".conll"),
    Format("conllu", "corefud", ANAPHORA, ".conllu .conll .txt", r"(?m)^# ?(global\.Entity|sent_id) ?=",
           "Chains (CorefUD CoNLL-U)", ".conllu"),
    Format("conllua", "conllua", ANAPHORA, title="Chains and non-referring (CoNLL-UA)", suffix=".conllua"),
    Format("jsonlines", "jsonlines", ANAPHORA, ".jsonlines .jsonl .ndjson .json", "",
           "Chains (coreference jsonlines)", ".jsonlines"),
    Format("masxml", "masxml", ANAPHORA, ".xml", "", "Game files (MAS-XML, in a zip)", ".zip"),
    Format("choice-table", "tabular.choice", CHOICE, TABLES),
    Format("artwork-table", "museum.artworks", TAGGING, TABLES),
    Format("iiif", "museum.iiif", TAGGING, ".json .jsonld", _IIIF),
    Format("web-annotation", "open_annotation.json_ld", TAGGING, ".json .jsonld", _ANNOTATIONS,
           "W3C Web Annotation (JSON-LD)", ".jsonld"),
    Format("turtle", "open_annotation.turtle", TAGGING, ".ttl .nt", "", "W3C Web Annotation (Turtle)", ".ttl"),
    Format("open-annotation", "open_annotation.rdf_xml", TAGGING, ".rdf .xml"),
    Format("picture", "pictures", CHOICE + TAGGING, " ".join(PICTURES)),
)
# fmt: on

_PAPERWORK = re.compile(r"(readme|licen[cs]e|copying)(\.(txt|md))?", re.IGNORECASE)


def writers(kind: str) -> dict[str, Format]:
    return {format.name: format for format in FORMATS if format.suffix and format.serves(kind)}


def suffixes(kind: str) -> list[str]:
    """The types of file that a kind takes."""
    found = (suffix for format in FORMATS if format.serves(kind) for suffix in format.reads.split())
    return [*dict.fromkeys(found), ".zip"]


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    """The records of a file, a folder or a zip.

    A table may name pictures in and below its own folder, so give each upload a folder of its own.
    """
    found, said = False, []
    try:
        for record in _read_any(path, options):
            if isinstance(record, Notice):
                said.append(record.text.removeprefix(f"{path.name}: "))
            else:
                found = True
            yield record
    except PermissionError as error:
        raise BadFile(Path(error.filename or path), "There is no permission to read it.") from None
    if not found:  # A reader's last notice says why.
        raise BadFile(
            path, f"There is nothing to import: {said[-1]}" if said else "There is nothing to import."
        )


def _read_any(path: Path, options: ReadOptions) -> Iterator[Record]:
    if path.is_dir():
        yield from _read_folder(path, path, options)
    elif not path.is_file():
        raise BadFile(path, f"There is no such file or folder. {_takes(options.kind)}")
    elif path.suffix.lower() == ".zip":
        with unpacked(path) as folder:
            yield from _read_folder(path, folder, options)
    else:
        yield from _read_file(path, path.name, options, Album(path.parent))


def _read_folder(source: Path, folder: Path, options: ReadOptions) -> Iterator[Record]:
    files, known = files_in(folder), set(suffixes(options.kind)) - {".zip"}
    usable = {
        name: path
        for name, path in files.items()
        if path.suffix.lower() in known and not _PAPERWORK.fullmatch(path.name)
    }
    if not usable:
        raise BadFile(source, f"There is no file in it that can be read. {_takes(options.kind)}")
    if others := [name for name in files if name not in usable]:
        yield Notice(f"{source.name}: left out files that this project does not take: {listed(others)}.")
    album = Album(folder, usable)
    for name, path in usable.items():
        if name not in album.pictures:
            yield from _read_file(path, name, options, album)
    yield from album.unclaimed()


def _read_file(path: Path, name: str, options: ReadOptions, album: Album) -> Iterator[Record]:
    try:
        for record in _reader(path, options.kind).read(path, options):
            if isinstance(record, DocumentRecord):
                record.file = name
                if record.image or album.pictures:
                    album.attach(record)
            yield record
    except BadFile as error:
        if error.file != path.name:
            raise
        raise BadFile(name, error.cause, error.line) from None


def _reader(path: Path, kind: str) -> Format:
    suffix = path.suffix.lower()
    formats = [format for format in FORMATS if format.serves(kind) and suffix in format.reads.split()]
    if not formats:
        raise BadFile(path, f"This type of file cannot be read. {_takes(kind)}")
    if not path.stat().st_size:
        raise BadFile(path, f"The file is empty. {_takes(kind)}")
    limits.check_size(path, limits.MAX_FILE_BYTES)
    if len(formats) > 1:
        head = read_head(path)
        formats.sort(
            key=lambda format: (not (format.sniff and re.search(format.sniff, head)), bool(format.sniff))
        )
    return formats[0]


def _takes(kind: str) -> str:
    return f"A project of the {kind} kind takes {', '.join(suffixes(kind))}, or a folder of them."
