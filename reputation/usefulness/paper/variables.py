"""The paper's features of annotations (section 5.2) and of annotators (section 5.3), and its sets of them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import isfinite, nan

import numpy as np
from nltk.stem import PorterStemmer, SnowballStemmer

from reputation.lexicon.frequencies import ENGLISH
from reputation.lexicon.wordnet import ADJECTIVE
from reputation.questionnaire import QUESTIONS, Question, Scale
from reputation.usefulness.index import Array, Index, combined, numbered
from reputation.usefulness.records import Tagger

MAX_CATEGORIES = 20  # Rarer answers share one category.
READABLE = 0.9  # If this share of answers can be ordered, the rest are taken as missing.
_SNOWBALL = dict(
    zip(
        "ar da de es fi fr hu it nb nl pt ro ru sv".split(),
        """arabic danish german spanish finnish french hungarian italian norwegian dutch portuguese romanian
        russian swedish""".split(),
        strict=True,
    )
)

_MANUAL = ("is_adjective", "is_english", "in_wordnet")
ANNOTATION_SETS = {
    "F_man": _MANUAL,
    "F_all": (*_MANUAL, "created_day", "created_hour", "length", "specificity", "n_words", "frequency"),
    "F_ml": ("created_day", "in_wordnet", "frequency"),
}
_TABLE_1 = tuple(question.key for question in QUESTIONS if question.key != "language")
ANNOTATOR_SETS = {
    "F_man": _TABLE_1,
    "F_all": (*_TABLE_1, "vocabulary_size", "vocabulary_diversity", "is_anonymous", "annotations_in_wordnet"),
    "F_ml_a": ("vocabulary_size", "vocabulary_diversity"),
    "F_ml_u": ("language", "education", "community", "annotations_in_wordnet", "tagging_experience"),
}


@dataclass(frozen=True)
class Variable:
    scale: Scale
    values: Array  # Floats, NaN where missing. Categories are numbered.

    def at(self, rows: Array) -> "Variable":
        return Variable(self.scale, self.values[rows])

    @property
    def present(self) -> Array:
        return np.asarray(~np.isnan(self.values))

    @property
    def usable(self) -> bool:
        values = self.values[self.present]
        return bool(len(values) and values.min() < values.max())


def _variable(scale: Scale, values: Sequence[float] | Array) -> Variable:
    return Variable(scale, np.array(values, float))


def _in_wordnet(index: Index) -> Array:
    """By annotation. As in the paper, a phrase meets a criterion if any of its words does."""
    return np.asarray(index.word_values("known")[index.row_of] > 0)


def annotation_variables(index: Index) -> dict[str, Variable]:
    """By annotation."""
    wordnet, row, english = index.wordnet, index.row_of, index.language == ENGLISH
    adjective = cache(lambda word: bool(wordnet.base_forms(word, ADJECTIVE)))
    adjectives = np.array(
        [any(map(adjective, word.words)) if english else nan for word in index.words], float
    )
    depths = np.array([word.depth if word.senses else nan for word in index.words], float)
    times = [each.at for each in index.collection.annotations]
    return {
        "is_adjective": _variable(Scale.DICHOTOMOUS, adjectives[index.tag[row]]),
        "is_english": _variable(Scale.DICHOTOMOUS, index.word_values("foreign")[row] < 1),
        "in_wordnet": _variable(Scale.DICHOTOMOUS, _in_wordnet(index)),
        "created_day": _variable(Scale.NOMINAL, [at.weekday() if at else nan for at in times]),
        "created_hour": _variable(Scale.INTERVAL, [at.hour if at else nan for at in times]),
        "length": _variable(Scale.INTERVAL, index.word_values("length")[row]),
        "specificity": _variable(Scale.INTERVAL, depths[index.tag[row]]),
        "n_words": _variable(Scale.INTERVAL, index.word_values("n_words")[row]),
        "frequency": _variable(Scale.INTERVAL, np.where(index.placed, np.bincount(row), nan)[row]),
    }


def annotator_variables(index: Index) -> dict[str, Variable]:
    """By player."""
    taggers = [index.collection.players.get(player, Tagger()) for player in index.players]
    stem, player = cache(_stemmer(index.language)), index.player_of
    stems = numbered(tuple(map(stem, tag.split())) for tag in index.tags)[0][index.tag[index.row_of]]
    vocabulary = np.bincount(player[np.unique(combined(player, stems), return_index=True)[1]])
    annotations = np.bincount(player)
    anonymous = [nan if each.anonymous is None else each.anonymous for each in taggers]
    return {
        **{
            each.key: answers_to(each, [tagger.profile.get(each.key) for tagger in taggers])
            for each in QUESTIONS
        },
        "is_anonymous": _variable(Scale.DICHOTOMOUS, anonymous),
        "annotations": _variable(Scale.INTERVAL, annotations),
        "vocabulary_size": _variable(Scale.INTERVAL, vocabulary),
        "vocabulary_diversity": _variable(Scale.INTERVAL, vocabulary / annotations),
        "annotations_in_wordnet": _variable(Scale.INTERVAL, np.bincount(player, _in_wordnet(index))),
    }


def _stemmer(language: str) -> Callable[[str], str]:
    if language == ENGLISH:
        return PorterStemmer().stem  # type: ignore[no-any-return]
    # A new stemmer for each word, since the Arabic one carries state from one to the next.
    return (lambda word: SnowballStemmer(_SNOWBALL[language]).stem(word)) if language in _SNOWBALL else str


def answers_to(question: Question, answers: Sequence[object]) -> Variable:
    """Ordered by our own choices or by numeric codes. Answers whose order is unknown are only categories."""
    texts = ["" if each is None else str(each).strip().casefold() for each in answers]
    given = Counter(filter(None, texts))
    if question.scale in (Scale.ORDINAL, Scale.INTERVAL):
        choices = {choice.casefold(): float(n) for n, choice in enumerate(question.choices)}
        for order in (choices, {text: number for text in given if isfinite(number := _number(text))}):
            if sum(given[text] for text in order) >= READABLE * given.total():
                return _variable(question.scale, [order.get(text, nan) for text in texts])
    common = sorted(text for text, _ in given.most_common(MAX_CATEGORIES))  # So "no" is 0 and "yes" is 1.
    numbers = {text: n for n, text in enumerate(common)}
    scale = Scale.DICHOTOMOUS if len(given) <= 2 else Scale.NOMINAL
    return _variable(scale, [numbers.get(text, len(common)) if text else nan for text in texts])


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return nan
