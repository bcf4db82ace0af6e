"""Plain text in any language with its markables, and perhaps their answers, marked by its author.

    #marked
    #title: The pie
    [[It|-|rain]] rained. [[Ann|ann]] met [[[[her|ann]] son|bo]], [[a cook|=bo]]. [[They|pair=ann+bo]] ate.
    #notes
    rain: Nothing does the raining.

docs/formats/coreference.md has the rules.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from annotation.kinds.anaphora.tokens import segment
from crowdgame.formats import limits
from crowdgame.formats.coreference.draft import Draft, Mention, gold_notice
from crowdgame.formats.records import BadFile, ReadOptions, Record

_OPT_IN = re.compile(r"\s*#[ \t]*marked[ \t]*(?=[\r\n]|\Z)", re.IGNORECASE)
_SETTING = re.compile(r"\s*#[ \t]*(title|reviewer)[ \t]*:([^\r\n]*)", re.IGNORECASE)
_NOTES = re.compile(r"(?<=[\r\n])[ \t]*#[ \t]*notes[ \t]*(?=[\r\n]|\Z)", re.IGNORECASE)
_NOTE = re.compile(r"([\w-]+)\s*:(.*)")
_MARK = re.compile(r"\\(?P<literal>[\[\]|\\])|(?P<open>\[\[)|(?:\|(?P<label>[^\[\]\\]{0,200}))?\]\]")
_LABEL = re.compile(
    r"(?P<nothing>-)|=(?P<owner>\w[\w-]*)|(?P<entity>\w[\w-]*)(?:=(?P<parts>\w[\w-]*(?:\+\w[\w-]*)+))?|"
)
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass
class _Phrase:
    at: int  # In the file.
    start: int  # In the text without its marks.
    end: int = 0
    label: str = ""


def is_marked(text: str) -> bool:
    return bool(_OPT_IN.match(text))


def records(path: Path, source: str, options: ReadOptions) -> Iterator[Record]:
    draft = _MarkedFile(path, source).draft(options.language)
    if any(mention.entity or mention.relation for mention in draft.mentions):
        yield gold_notice(path, "answers", options)
    yield draft.document(path.name, options.language, options.gold or options.training)


class _MarkedFile:
    def __init__(self, path: Path, source: str) -> None:
        self.path, self.source = path, source

    def error(self, cause: str, at: int) -> BadFile:
        return BadFile(self.path, cause, 1 + len(_LINE_END.findall(self.source, 0, at)))

    def draft(self, language: str) -> Draft:
        draft, start = Draft(self.path.stem), self.source.lower().index("marked") + len("marked")
        while setting := _SETTING.match(self.source, start):
            if value := setting[2].strip():
                setattr(draft, setting[1].lower(), value)
            start = setting.end()
        heading = _NOTES.search(self.source, start)
        notes = self._notes(heading.end()) if heading else {}
        body = self.source[start : heading.start() if heading else None]
        start += len(body) - len(body.lstrip())
        draft.text, phrases = self._unmark(start, start + len(body.strip()))
        if not phrases:
            raise self.error("No phrase is marked. Put [[double brackets]] around each one.", start)

        cuts = [offset for phrase in phrases for offset in (phrase.start, phrase.end)]
        draft.tokens, draft.sentences, draft.paragraphs = segment(draft.text, language, cuts)
        draft.words = [draft.text[start:end] for start, end in draft.tokens]
        starts = [start for start, _ in draft.tokens]
        spans = set()
        for phrase in phrases:
            span = bisect_left(starts, phrase.start), bisect_left(starts, phrase.end)
            if span[0] == span[1] or span in spans:
                raise self.error(
                    "These brackets hold no words, or the same words as another pair.", phrase.at
                )
            spans.add(span)
            draft.mentions.append(self._labelled(Mention(*span), phrase, notes, draft))
        self._check_names(draft, phrases)
        return draft

    def _notes(self, start: int) -> dict[str, str]:
        notes: dict[str, str] = {}
        for line in re.compile(r"\S[^\r\n]*").finditer(self.source, start):
            if (note := _NOTE.fullmatch(line[0])) is None or note[1] in notes:
                raise self.error(
                    "Each note is one line, “name: explanation”, with a name of its own.", line.start()
                )
            notes[note[1]] = note[2].strip()
        return notes

    def _unmark(self, start: int, end: int) -> tuple[str, list[_Phrase]]:
        pieces, length, phrases, unclosed = [], 0, [], []
        for mark in _MARK.finditer(self.source, start, end):
            pieces.append(self.source[start : mark.start()] + (mark["literal"] or ""))
            length, start = length + len(pieces[-1]), mark.end()
            if mark["open"]:
                phrases.append(_Phrase(mark.start(), length))
                unclosed.append(phrases[-1])
                if len(unclosed) > limits.MAX_DEPTH:
                    raise self.error(f"Phrases are nested more than {limits.MAX_DEPTH} deep.", unclosed[0].at)
            elif not mark["literal"]:
                if not unclosed:
                    raise self.error("This ]] closes no phrase.", mark.start())
                phrase = unclosed.pop()
                phrase.end, phrase.label = length, mark["label"] or ""
        if unclosed:
            raise self.error("This [[ is never closed.", unclosed[-1].at)
        return "".join(pieces) + self.source[start:end], phrases

    def _labelled(self, mention: Mention, phrase: _Phrase, notes: dict[str, str], draft: Draft) -> Mention:
        answer, _, note = (part.strip() for part in phrase.label.partition("|"))
        label = _LABEL.fullmatch(re.sub(r"\s*([=+])\s*", r"\1", answer.casefold()))
        if label is None:
            raise self.error(f"“{answer}” is no answer. Write name, =name, name=one+other or -.", phrase.at)
        if note and note not in notes:
            raise self.error(f"There is no note “{note}” below #notes.", phrase.at)
        mention.entity = label["entity"] or label["owner"] or ""
        mention.relation = "NR" if label["nothing"] else "PR" if label["owner"] else ""
        mention.explanation = notes.get(note, "")
        if label["parts"]:
            draft.parts[mention.entity] = label["parts"].split("+")
        return mention

    def _check_names(self, draft: Draft, phrases: list[_Phrase]) -> None:
        known = {mention.entity for mention in draft.mentions if not mention.relation}
        for mention, phrase in zip(draft.mentions, phrases, strict=True):
            needed = [mention.entity] if mention.relation == "PR" else draft.parts.get(mention.entity, [])
            for name in needed:
                if name not in known or (name == mention.entity and not mention.relation):
                    raise self.error(f"No other phrase is named “{name}”.", phrase.at)
