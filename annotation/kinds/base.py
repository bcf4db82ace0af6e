"""What a kind is: the few questions that the layers above may ask of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class BadAnswer(ValueError):
    """An answer that is impossible for its item. The message is shown to whoever sent it."""


class Answer(NamedTuple):
    canonical: str
    typed: str = ""  # The player's own spelling, where it differs.


@dataclass(frozen=True)
class Source:
    """One document as a kind sees it, with no gold and no decisions."""

    title: str = ""
    text: str = ""
    data: Mapping[str, Any] = field(default_factory=dict)
    items: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # By key, in reading order.
    hidden: frozenset[str] = frozenset()
    image: str = ""
    labels: Sequence[str] = ()
    language: str = "en"
    derived: dict[str, Any] = field(default_factory=dict, compare=False)  # A kind's own cache.


class Cue(NamedTuple):
    """How one of a class's many answers relates to its item, such as "the nearest phrase with this head"."""

    log_odds: float = 0.0  # That it is the right answer of its class, against a typical one.
    features: tuple[str, ...] = ()  # The crowd teaches what they add to that.


@dataclass(frozen=True)
class Prior:
    """What an item suggests before anyone has answered it."""

    group: str = ""  # Items of one group share a learned class prior, such as "pronoun".
    classes: Mapping[str, float] = field(default_factory=dict)  # P(class); empty if the kind has no view.
    cue: Callable[[str], Cue] | None = None  # None if a class is one answer.
    features: tuple[str, ...] = ()  # Finer than the group. The crowd teaches what they mean.
    context: str = ""  # Coarser than the group: players err in the same ways on the items of one context.


@dataclass(frozen=True)
class SpamRules:
    """The shares of answer classes that make a player suspect."""

    ceilings: Mapping[str, float] = field(default_factory=dict)
    floors: Mapping[str, float] = field(default_factory=dict)
    any_class_ceiling: float | None = None
    chance_agreement: bool = False


class Kind(ABC):
    name: str
    title: str
    many_answers = False  # Whether an item has many true answers, or one.
    shared_document = False  # Whether a document holds many items, to be played in reading order.
    needs_labels = False  # Whether answers come from the project's list of labels.
    free_text = False  # Whether players type their answers, which then need grouping and a blocklist.
    has_priors = False  # Whether `prior` reads the document.
    skip_reasons: tuple[str, ...] = ()  # Beside a plain skip.
    spam = SpamRules()
    class_names: Mapping[str, str] = {}  # For players, where a class is a code.
    wording: tuple[str, ...] = ()  # What `describe` asks to have translated.

    @abstractmethod
    def answers(self, source: Source, key: str, raw: object) -> list[Answer]:
        """Check what a player sent for an item and return it in canonical form, or raise `BadAnswer`."""

    @abstractmethod
    def present(self, source: Source, key: str) -> dict[str, Any]:
        """What the browser shows for an item."""

    def present_document(self, source: Source) -> dict[str, Any]:
        """What the browser fetches once for all the items of a shared document."""
        return {}

    def recorded(self, answer: str) -> Answer:
        """The canonical form of an imported answer, which is stored even if malformed."""
        return Answer(answer)

    def spellings(self, answer: str) -> Sequence[str]:
        """The gold answers that this one stands for in training, the closest first."""
        return (answer,)

    def rank(self, item: Mapping[str, Any]) -> int:
        """An item's place in its document's reading order."""
        return 0

    def item_text(self, source: Source, key: str) -> str:
        return source.text or source.title

    def describe(self, source: Source, answer: str, translate: Callable[[str], str] = str) -> str:
        """An answer in words."""
        return answer

    def classes(self, labels: Sequence[str]) -> Sequence[str]:
        return labels

    def answer_class(self, answer: str) -> str:
        return answer

    def well_formed(self, answer: str) -> bool:
        return True

    def chains(self, answers: Mapping[str, Sequence[str]]) -> list[list[str]]:
        """The groups into which a document's answers, by item key, link its items. Most kinds link none."""
        return []

    def prior(self, source: Source, key: str) -> Prior:
        return Prior()
