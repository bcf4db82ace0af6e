"""CoNLL-2012: a word a line, with coreference brackets in the last column.

The reader also takes the layouts that put the word second, as GUM and SemEval-2010 do.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from annotation.kinds.anaphora.tokens import sentences_of_words
from crowdgame.formats.coreference.brackets import BracketReader, brackets
from crowdgame.formats.coreference.draft import Draft, Mention, records
from crowdgame.formats.coreference.layout import SPLIT, Layout, Losses, Names, Placed, one_word, same_entity
from crowdgame.formats.decoding import open_text
from crowdgame.formats.records import BadFile, Corpus, ReadOptions, Record

_BOUNDARY = re.compile(r"#\s*(begin|end) document(.*)", re.IGNORECASE)
_NAME_AND_PART = re.compile(r"\((.*)\)(?:;\s*(?:part\s+(\d{1,9}))?)?", re.IGNORECASE)
_KEY_AND_PART = re.compile(r"(.+)#([1-9]\d{0,8})")
_POSITION = re.compile(r"\d+(?:[-.]\d+)?")
_BLANK = ("-", "_", "*", "")
_ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "/.": ".",
    "/?": "?",
}

Row = tuple[int, list[str]]  # A line's number and its columns; none for the line between sentences.


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    return records(path, _drafts(path), options)


def _drafts(path: Path) -> Iterator[Draft]:
    key, begun, rows = "", None, list[Row]()
    with open_text(path) as stream:
        for number, line in enumerate(map(str.strip, stream), 1):
            if boundary := _BOUNDARY.match(line):
                yield from _documents(path, key, rows)
                begun = number if boundary[1].lower() == "begin" else None
                key, rows = _key(boundary[2].strip()) if begun else "", []
            elif not line.startswith("#"):
                columns = [each.strip() for each in line.split("\t")] if "\t" in line else line.split()
                rows.append((number, columns))
    if begun and any(columns for _, columns in rows):
        raise BadFile(path, "This document has no “#end document”, so the file may be cut short.", begun)
    yield from _documents(path, key, rows)


def _key(heading: str) -> str:
    """`(name); part 000` is `name`, and its later parts are `name#1`, `name#2` and so on."""
    named = _NAME_AND_PART.fullmatch(heading)
    return _with_part(named[1], named[2] or "0") if named else heading


def _with_part(name: str, part: str) -> str:
    return f"{name}#{part.lstrip('0')}" if part.strip("0") else name


def _documents(path: Path, key: str, rows: list[Row]) -> Iterator[Draft]:
    sample = [columns for _, columns in rows if columns][:50]
    wide = 2 * sum(len(row) > 3 and (row[1] + row[2]).isdecimal() for row in sample) > len(sample)
    if key or not wide:
        yield _draft(path, key or path.stem, rows, wide)
        return
    # With no "#begin document", the first two columns tell documents apart.
    documents: dict[str, list[Row]] = {}
    for number, columns in rows:
        key = _with_part(*columns[:2]) if len(columns) > 3 else key
        documents.setdefault(key, []).append((number, columns))
    for key, own in documents.items():
        yield _draft(path, key, own, wide)


def _draft(path: Path, key: str, rows: list[Row], wide: bool) -> Draft:
    draft, reader, word = Draft(key), BracketReader(path), 3 if wide else 1
    for number, columns in rows:
        at = len(draft.words)
        if not columns:
            draft.sentences.append(at)
            continue
        draft.line = draft.line or number
        if len(columns) <= word or not _POSITION.fullmatch(columns[word - 1]) or not columns[word]:
            layout = "document, part, word number, word" if wide else "word number, word"
            raise BadFile(path, f"A line of CoNLL needs the columns {layout}, ..., coreference.", number)
        if not columns[word - 1].isdecimal():  # A contraction above its words, or an empty node.
            continue
        draft.words.append(_ESCAPES.get(columns[word], columns[word]))
        tag = columns[4 if wide else 3] if len(columns) > 5 else ""
        draft.tags.append("" if tag in _BLANK else tag)
        if len(columns) > word + 1 and columns[-1] not in _BLANK:
            draft.mentions += [
                Mention(m.start, m.end, m.name) for m in reader.read(columns[-1], at, at + 1, number)
            ]
    reader.finish()
    if not draft.sentences or min(draft.sentences) == len(draft.words):
        draft.sentences = sentences_of_words(draft.words)  # GUM's files are one block.
    return draft


def write(corpus: Corpus, stream: BinaryIO) -> list[str]:
    losses, names = Losses(), Names()
    for document in corpus.documents():
        layout = Layout(document, losses, same_entity)
        losses[SPLIT] += len(layout.split_links())
        key = names.unique(one_word(_key(document.key)).lstrip("#") or "_")
        name, part = parted.groups() if (parted := _KEY_AND_PART.fullmatch(key)) else (key, "0")
        lines = [f"#begin document ({name}); part {part:0>3}"]
        for first, last in layout.sentences():
            for at in range(first, last):
                chains = "|".join(brackets(layout, at, _entity, _entity)) or "-"
                word, tag = one_word(layout.words[at]), one_word(layout.tags[at] or "-")
                lines.append(f"{name}\t{part}\t{at - first}\t{word}\t{tag}\t*\t-\t-\t-\t-\t*\t{chains}")
            lines.append("")
        stream.write("\n".join([*lines, "#end document\n"]).encode())
    return losses.sentences()


def _entity(mention: Placed) -> str:
    return str(mention.entity)
