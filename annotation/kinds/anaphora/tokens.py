"""Paragraphs, sentences and tokens. The text itself is never changed, so offsets index it as given."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

# Never the end of a sentence, as a name or a number follows.
_TITLES = frozenset(
    "Mr Mrs Ms Mx Messrs Dr Prof Rev Hon Gen Col Capt Lt Sgt Insp Det Supt Gov Sen Rep Pres Mme Mlle Sra Mt "
    "Fig Figs Vol Eq fig vol pp cf vs viz approx ca e.g i.e".split()
)
_ABBREVIATIONS = _TITLES | frozenset(
    "St Jr Sr Inc Ltd Co Corp Bros Dept Ave Rd Esq Ph.D etc al Jan Feb Apr Aug Sep Sept Oct Nov Dec".split()
)
_SENTENCE_OPENERS = frozenset("The A An This That There It He She They We I You But Then In His Her".split())
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LETTERS = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}][[\p{{L}}\p{{N}}\p{{M}}_\u00ad\u200c\u200d]--{_UNSPACED}]*+"
_ENDINGS = r"['’](?i:s|re|ve|ll|d|m)"
_TOKEN = regex.compile(
    rf"""(?:https?://|www\.)[^\s<>"]*[\w/]
    | [A-Za-z0-9][\w.+-]{{0,63}}@[\w-]+(?:\.[\w-]+)+
    | (?:\L<abbreviations>|(?:\p{{L}}\.){{1,5}}\p{{L}}|(?!I)\p{{Lu}})\.(?![.\p{{Ll}}])
    | Nos?\.(?=\ ?\d)
    | (?<!\S){_ENDINGS}(?!\w)
    | {_LETTERS}(?:(?:[-‐‑'’&]|(?<=\d)[.,:/](?=\d)){_LETTERS})*+
    | \.{{2,}} | -{{2,}} | `` | ''
    | \p{{Regional_Indicator}}{{1,2}}  # A flag. \X would look back over every flag before it.
    | (?![\s\p{{Cc}}\p{{Cf}}\x1c-\x1f])\X""",
    regex.VERBOSE | regex.V1,
    abbreviations=_ABBREVIATIONS,
)
_CLITIC = regex.compile(rf"(?<=\w)(?:(?i:n['’]t)|{_ENDINGS})$")
_LINE_END = regex.compile(r"\r\n|[\n\r\x85\u2028]")
_BLANK_LINE = regex.compile(r"(?>\r\n|[\n\r])[^\S\r\n]*+[\n\r]|[\f\u2029]")
_STOP = regex.compile(r"[\p{Sentence_Terminal}…]+")
_CLOSER = regex.compile(r"[\p{Pe}”’»]|''")
_WIDEST_WRAP = 120
_USUAL_WRAP = 80


class Segments(NamedTuple):
    tokens: list[list[int]]
    sentences: list[int]
    paragraphs: list[int]


class Span(NamedTuple):
    """A markable as token indexes; `end` is exclusive."""

    start: int
    end: int
    head: int


def is_english(language: str) -> bool:
    return language.lower().replace("_", "-").split("-")[0] == "en"


def ranges(starts: Sequence[int], total: int) -> Iterator[tuple[int, int]]:
    """The (first, past the last) tokens of each sentence or paragraph."""
    return pairwise([*starts, total])


def segment(text: str, language: str = "en", cuts: Iterable[int] = ()) -> Segments:
    """Split a text. No token spans one of the `cuts`, which are offsets in the text."""
    tokens, english = [], is_english(language)
    for left, right in pairwise(sorted({0, len(text), *cuts})):
        for match in _TOKEN.finditer(text[left:right]):
            start, end = left + match.start(), left + match.end()
            if english and (clitic := _CLITIC.search(match[0])):
                tokens.append([start, start := start + clitic.start()])
            tokens.append([start, end])
    paragraphs = paragraph_starts(text, tokens)
    sentences = [
        first + start
        for first, last in ranges(paragraphs, len(tokens))
        for start in _sentence_starts(text, tokens[first:last])
    ]
    return Segments(tokens, sentences, paragraphs)


def paragraph_starts(text: str, tokens: Sequence[Sequence[int]]) -> list[int]:
    """A blank line ends a paragraph. So does a line end, unless it only wraps the text."""
    blocks: list[list[int]] = [[0]] if tokens else []  # The first token of each line, between blank lines.
    for number, (before, after) in enumerate(pairwise(tokens), 1):
        gap = text[before[1] : after[0]]
        if gap in ("", " "):
            continue
        if _BLANK_LINE.search(gap):
            blocks.append([number])
        elif _LINE_END.search(gap):
            blocks[-1].append(number)
    starts = []
    for lines, (_, end) in zip(blocks, ranges([lines[0] for lines in blocks], len(tokens)), strict=True):
        widths = [tokens[last - 1][1] - tokens[first][0] for first, last in ranges(lines, end)]
        widest = max(widths)
        starts.append(lines[0])
        for line, width in zip(lines[1:], widths, strict=False):
            start, stop = tokens[line]
            room_left = width + 1 + stop - start < 0.7 * min(widest, _USUAL_WRAP)
            if (room_left or widest > _WIDEST_WRAP) and not text[start].islower():
                starts.append(line)
    return starts


def _sentence_starts(text: str, tokens: Sequence[Sequence[int]]) -> Iterator[int]:
    yield 0
    stopped, previous, open_quotes = False, "", set[str]()
    for number, (start, end) in enumerate(tokens):
        word = text[start:end]
        closes = bool(_CLOSER.fullmatch(word))
        if word in ("'", '"'):
            # A straight quote leans on the words it encloses; in pre-tokenised text, quotes alternate.
            left, right = bool(text[start - 1 : start].strip()), bool(text[end : end + 1].strip())
            closes = left if left != right else word in open_quotes
            open_quotes = open_quotes - {word} if closes else open_quotes | {word}
        if _STOP.fullmatch(word):
            stopped = True
        elif not closes:
            abbreviated = previous.endswith(".") and previous[:-1] not in _TITLES
            if (stopped and not word[0].islower() and word not in ",;:") or (
                abbreviated and word in _SENTENCE_OPENERS
            ):
                yield number
            stopped = False
        previous = word


def join_words(
    words: Sequence[str], paragraphs: Iterable[int], glued: Container[int] = ()
) -> tuple[str, list[list[int]]]:
    """A text and its tokens' offsets, for a file that gives only words. No space follows a `glued` word."""
    breaks = set(paragraphs)
    pieces, tokens, reached = [], [], 0
    for number, word in enumerate(words):
        gap = "" if not number else "\n\n" if number in breaks else "" if number - 1 in glued else " "
        pieces += [gap, word]
        tokens.append([reached + len(gap), reached := reached + len(gap) + len(word)])
    return "".join(pieces), tokens


def sentences_of_words(words: Sequence[str]) -> list[int]:
    """Where sentences start, for a file that gives words and no sentences."""
    return list(_sentence_starts(*join_words(words, ())))
