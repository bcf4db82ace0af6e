"""The plain records that readers yield and writers take."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any


class BadFile(ValueError):
    """Input that cannot be read. The message names the file, the line where known, and the cause."""

    def __init__(self, file: str | Path, cause: str, line: int | None = None) -> None:
        super().__init__(file, cause, line)
        self.file = file.name if isinstance(file, Path) else file
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.cause}" if self.line else f"{self.file}: {self.cause}"


class MissingColumn(BadFile):
    """A table lacks a column, which may be there under a header that the user can name."""


@dataclass(slots=True)
class DecisionRecord:
    player: str
    answer: str  # As typed. The kind makes it canonical on import.
    validation: bool = False
    agree: bool = True
    at: datetime | None = None  # Always with a time zone.
    seconds: float | None = None
    rating: float | None = None
    prompted: bool = False
    meta: dict[str, Any] | None = None  # Whatever else the source recorded, kept for writing it back.
    # On export only:
    canonical: str = ""  # The interpretation that it belongs to.
    excluded: bool = False


@dataclass(slots=True)
class ReviewRecord:
    """An expert's verdict on one interpretation.

    Where an item has one true answer, True marks the expert's favoured answer and None an acceptable other.
    Where it has many, True is useful, False is not, and None is a remark with no verdict.
    """

    reviewer: str
    answer: str
    verdict: bool | None = True
    word: str = ""  # The source's own word for the verdict.
    explanation: str = ""  # Shown to players in training.
    at: datetime | None = None
    meta: dict[str, Any] | None = None


@dataclass(slots=True)
class SkipRecord:
    player: str
    reason: str = ""
    at: datetime | None = None
    seconds: float | None = None
    meta: dict[str, Any] | None = None


@dataclass(slots=True)
class CommentRecord:
    player: str
    reason: str = ""
    text: str = ""
    at: datetime | None = None
    meta: dict[str, Any] | None = None


@dataclass(slots=True)
class InterpretationRecord:
    answer: str
    annotations: int = 0
    agreements: int = 0
    disagreements: int = 0
    score: float = 0.0
    probability: float = 0.0  # The soft label.
    state: str = ""  # For tags: provisional, accepted, rejected, uncertain or reviewed.
    verdict: bool | None = None  # The experts'.
    usefulness: float | None = None  # Predicted, never a verdict.
    reasons: Sequence[str] = ()
    term: str = ""  # The URI of the matching vocabulary term.


@dataclass(slots=True)
class ResultRecord:
    answers: Sequence[str] = ()  # Several for a tie, or for accepted tags.
    confidence: float = 0.0
    state: str = "unanswered"
    decisions: int = 0
    interpretations: Sequence[InterpretationRecord] = ()


@dataclass(slots=True)
class ItemRecord:
    key: str
    data: dict[str, Any] = field(default_factory=dict)
    hidden: bool = False
    decisions: list[DecisionRecord] = field(default_factory=list)
    reviews: list[ReviewRecord] = field(default_factory=list)
    skips: list[SkipRecord] = field(default_factory=list)
    comments: list[CommentRecord] = field(default_factory=list)
    result: ResultRecord | None = None  # Always set on export.
    meta: dict[str, Any] | None = None  # Kept only for writing it back. Unlike `data`, it may hold gold.


@dataclass(slots=True)
class DocumentRecord:
    """A reader may yield one key many times: later records add their items and decisions to the first."""

    key: str
    title: str = ""
    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    image: str = ""  # An http(s) address, or on export the address of the stored picture.
    picture: bytes | None = None  # A checked picture to store, as JPEG, PNG or WebP.
    items: list[ItemRecord] = field(default_factory=list)
    file: str = ""  # Where it was read, for messages.
    line: int | None = None


@dataclass(slots=True)
class PlayerRecord:
    key: str  # On export, a pseudonym.
    anonymous: bool | None = None
    profile: dict[str, str] = field(default_factory=dict)  # Empty on export unless asked for.
    excluded: bool | None = None  # False if reinstated. None leaves it to the spam profile.


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that the person importing should know, such as rows that had no picture."""

    text: str


Record = DocumentRecord | PlayerRecord | Notice


@dataclass(frozen=True)
class ReadOptions:
    kind: str
    language: str = "en"
    training: bool = False
    gold: bool = False  # Take coreference chains for reviews even outside training.
    columns: Mapping[str, str] = field(default_factory=dict)  # A role, such as "title", to a header.
    verdict_words: Mapping[str, bool | None] = field(default_factory=dict)  # Over the defaults.
    spacy_model: str = ""


@dataclass(frozen=True)
class Corpus:
    """A project as writers see it. Each call of `documents` streams them afresh."""

    slug: str
    name: str
    kind: str
    documents: Callable[[], Iterable[DocumentRecord]]
    players: Callable[[], Iterable[PlayerRecord]] = tuple
    licence: str = ""
    own_columns: Callable[[], Sequence[str]] = (
        tuple  # The names in its documents' data, if they are table rows.
    )
