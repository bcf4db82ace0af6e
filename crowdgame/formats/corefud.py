"""CoNLL-U with CorefUD's `Entity` and `SplitAnte` attributes (Nedoluzhko et al. 2022).

The conllu package is not used: it leaves `Entity` unparsed, and its errors name no line.
"""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from annotation.kinds.anaphora.tokens import is_english
from crowdgame.formats.coreference.brackets import Bracketed, BracketReader, brackets
from crowdgame.formats.coreference.draft import Draft, Mention, records
from crowdgame.formats.coreference.layout import Layout, Losses, Names, Placed, one_word, same_entity
from crowdgame.formats.coreference.treebank import misc_column, sentence_lines, word_columns
from crowdgame.formats.decoding import open_text
from crowdgame.formats.records import BadFile, Corpus, ReadOptions, Record

_FIELDS = "eid-etype-head-other"
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_PIECE = re.compile(r"(.+)\[(\d+)/(\d+)\]")


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    return records(path, _drafts(path, is_english(options.language)), options)


def _drafts(path: Path, english: bool) -> Iterator[Draft]:
    document, count = _Document(path, path.stem, 1, _FIELDS.split("-"), english), 0
    with open_text(path) as stream:
        for number, line in enumerate(map(str.strip, stream), 1):
            if not line.startswith("#"):
                document.add_line(line, number)
                continue
            name, _, value = (part.strip() for part in line[1:].partition("="))
            if name in ("newdoc", "newdoc id"):
                yield document.finish()
                count += 1
                document = _Document(path, value or f"{path.stem}-{count}", number, document.fields, english)
            elif name in ("newpar", "newpar id"):
                document.draft.paragraphs.append(len(document.draft.words))
            elif name == "meta::title":
                document.draft.title = value
            elif name == "global.Entity":
                document.fields = ["eid" if field == "GRP" else field for field in value.split("-")]
                if "eid" not in document.fields:
                    raise BadFile(path, "global.Entity names no eid or GRP field.", number)
    yield document.finish()


class _Document:
    def __init__(self, path: Path, key: str, line: int, fields: list[str], english: bool) -> None:
        self.path, self.fields, self.english = path, fields, english
        self.draft = Draft(key, line)
        self.reader = BracketReader(path, lambda label: self._field(label, "eid") or label)
        self.first = 0  # The sentence's first word.
        self.contraction = (0, 0, "", False)  # Its words' range, its spelling, and if a space follows.
        self.last_empty = -1  # The word that follows the latest empty node.
        self.first_pieces: dict[str, list[int]] = {}

    def finish(self) -> Draft:
        self.reader.finish()
        return self.draft

    def add_line(self, line: str, number: int) -> None:
        draft, at = self.draft, len(self.draft.words)
        if not line:
            draft.sentences.append(at)
            self.first = at
            return
        columns = [column.strip() for column in line.split("\t")] if "\t" in line else line.split()
        if len(columns) != 10 or not (position := _ID.fullmatch(columns[0])) or not columns[1]:
            cause = (
                "A line of CoNLL-U needs ten columns, separated by tabs, starting with a number and a word."
            )
            raise BadFile(self.path, cause, number)
        misc = dict(pair.partition("=")[::2] for pair in columns[9].split("|"))
        spaced = misc.get("SpaceAfter") != "No"
        if position[2] == "-":
            self.contraction = (at, at + int(position[3]) - int(position[1]) + 1, columns[1], spaced)
            return
        if not position[2]:
            self._add_word(columns, spaced)
        else:
            self.last_empty = at
        for found in self.reader.read(misc.get("Entity", ""), at, len(draft.words), number):
            self._add_mention(found)
        for pair in filter(None, misc.get("SplitAnte", misc.get("Split", "")).split(",")):
            part, _, whole = pair.partition("<")
            draft.parts.setdefault(whole, []).append(part)

    def _add_word(self, columns: list[str], spaced: bool) -> None:
        draft, (_, form, _, universal, own, _, parent, *_) = self.draft, columns
        draft.words.append(form)
        # English keeps Penn tags, as plain text has; other treebanks' own tags mean nothing here.
        tags = (own, universal) if self.english else (universal,)
        draft.tags.append(next((tag for tag in tags if tag not in ("_", "X")), ""))
        known = parent.isdecimal() and len(parent) < 10
        draft.parents.append((self.first + int(parent) - 1 if int(parent) else -1) if known else None)
        start, end, spelling, space_follows = self.contraction
        if len(draft.words) == end:
            spaced = space_follows
            if "".join(draft.words[start:]) == spelling:
                draft.glued.update(range(start, end - 1))
        if not spaced:
            draft.glued.add(len(draft.words) - 1)

    def _add_mention(self, found: Bracketed) -> None:
        entity, start, head = found.name, found.start, None
        if piece := _PIECE.fullmatch(entity):
            entity, starts = piece[1], self.first_pieces.setdefault(piece[1], [])
            if piece[2] == "1":
                starts.append(start)
            if piece[2] != piece[3]:
                return
            start = starts.pop() if starts else start
            self.draft.remarks["Took mentions that have a gap from their first word to their last"] += 1
        elif (stated := self._field(found.label, "head")).isdecimal() and len(stated) < 10:
            # A head's number counts empty nodes too, so beside one the tree decides.
            head = start + int(stated) - 1 if self.last_empty < start else None
        if start < found.end:
            self.draft.mentions.append(Mention(start, found.end, entity, head))
        else:
            self.draft.remarks["Left out zero mentions, which have no words to highlight"] += 1

    def _field(self, label: str, name: str) -> str:
        return dict(zip(self.fields, label.split("-"), strict=False)).get(name, "")


def write(corpus: Corpus, stream: BinaryIO) -> list[str]:
    losses, names, before = Losses(), Names(), 0
    for document in corpus.documents():
        layout = Layout(document, losses, same_entity)
        name = names.unique(one_word(document.key))
        lines = [f"# newdoc id = {name}", f"# global.Entity = {_FIELDS}"]
        if title := " ".join(document.title.split()):
            lines.append(f"# meta::title = {title}")
        lines += sentence_lines(layout, name, partial(_columns, layout, _entities(layout, before)))
        stream.write("\n".join([*lines, ""]).encode())
        before += max((mention.entity for mention in layout.mentions), default=0)
    return losses.sentences()


def _columns(layout: Layout, misc: dict[int, list[str]], at: int, place: int) -> list[str]:
    # UD's validator wants a tag and a tree before it looks at entities. X and dep are its words for "unknown".
    tree = ("1", "dep") if place else ("0", "root")
    return [
        str(place + 1),
        *word_columns(layout, at, "X"),
        *tree,
        "_",
        misc_column(layout, at, misc.get(at, ())),
    ]


def _entities(layout: Layout, before: int) -> dict[int, list[str]]:
    """Each word's MISC attributes. Entity ids are unique in the file, so they count on from `before`."""

    def eid(mention: Placed) -> str:
        return f"e{before + mention.entity}"

    def opener(mention: Placed) -> str:
        return f"{eid(mention)}--{mention.head - mention.start + 1}"

    parts, misc = layout.parts(), {}
    for at in sorted(layout.opening.keys() | layout.closing.keys()):
        misc[at] = ["Entity=" + "".join(brackets(layout, at, opener, eid))]
        starting = layout.opening.get(at, ())
        if links := [
            f"e{before + part}<{eid(each)}" for each in starting for part in parts.pop(each.entity, ())
        ]:
            misc[at].append("SplitAnte=" + ",".join(links))
    return misc
