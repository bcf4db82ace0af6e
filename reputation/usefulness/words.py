"""What can be said of a tag from its letters alone."""

from functools import cache, lru_cache
from typing import NamedTuple

from textblob.en import sentiment

from reputation.lexicon.frequencies import ENGLISH, language_of, words_of, zipf_table
from reputation.lexicon.spelling import correction
from reputation.lexicon.topics import OTHER, head_of, senses_of, topic_of_head
from reputation.lexicon.variants import group_key
from reputation.lexicon.wordnet import ADJECTIVE, NOUN, WordNet

FUNCTION_WORD = 5.7  # Zipf. Words this common are mostly grammar: "this", "not", "my".


class Word(NamedTuple):
    key: str  # Shared by its variants.
    words: tuple[str, ...]
    length: int
    n_words: int
    zipf: float  # Of its rarest word.
    function_words: int
    symbols: bool
    digits: bool
    foreign: float  # This and the next three are shares of its words.
    known: float
    misspelt: float
    adjectives: float
    # The rest needs English. Elsewhere it is the same for every tag, so it marks none down.
    head: str
    senses: tuple[int, ...] = ()
    topic: str = OTHER
    entry: bool = False  # The whole tag is in WordNet.
    noun: bool = False
    physical: bool = False
    name: bool = False
    depth: int = 0
    n_senses: int = 0
    subjectivity: float = 0.0
    polarity: float = 0.0


class _Token(NamedTuple):
    foreign: bool
    known: bool
    misspelt: bool
    adjective: bool


@lru_cache(maxsize=200_000)
def _token(word: str, language: str, wordnet: WordNet) -> _Token:
    english = language == ENGLISH
    return _Token(
        language_of(word, language) != language,
        wordnet.knows(word) if english else word in zipf_table(language),
        correction(word, language, wordnet) is not None,
        english and wordnet.usual_part(word) == ADJECTIVE,
    )


@cache
def _opinions() -> dict[str, tuple[float, float]]:
    """Polarity and subjectivity from TextBlob's lexicon, which is mostly of adjectives."""
    return {word: (parts[None][0], parts[None][1]) for word, parts in sentiment.items()}


def describe(tag: str, language: str, wordnet: WordNet) -> Word:
    words, zipf = tuple(words_of(tag)), zipf_table(language)
    tokens = [_token(word, language, wordnet) for word in words] or [_Token(False, False, False, False)]
    foreign, known, misspelt, adjectives = (sum(flags) / len(tokens) for flags in zip(*tokens, strict=True))
    word = Word(
        key=group_key(tag, language, wordnet),
        words=words,
        length=len(tag),
        n_words=len(tag.split()),
        zipf=min((zipf.get(each, 0.0) for each in words), default=0.0),
        function_words=sum(zipf.get(each, 0) > FUNCTION_WORD for each in words),
        symbols=any(mark in tag for mark in '?!/\\()[]<>=*@#_;:"'),
        digits=any(map(str.isdigit, tag)),
        foreign=foreign,
        known=known,
        misspelt=misspelt,
        adjectives=adjectives,
        head=words[-1] if words else tag,
    )
    return _with_meaning(word, tag, wordnet) if language == ENGLISH else word


def _with_meaning(word: Word, tag: str, wordnet: WordNet) -> Word:
    head = head_of(tag, wordnet) or tag
    senses = tuple(senses_of(head, wordnet))
    opinions = [_opinions().get(each, (0.0, 0.0)) for each in word.words]
    polarity, subjectivity = max(opinions, key=lambda each: each[1], default=(0.0, 0.0))
    return word._replace(
        head=head,
        senses=senses,
        topic=topic_of_head(head, wordnet),
        entry=wordnet.knows(tag.replace(" ", "_")),
        noun=wordnet.usual_part(head) == NOUN,
        physical=bool(senses) and wordnet.offsets("physical_entity")[0] in wordnet.ancestors(senses[0]),
        name=bool(senses) and head not in wordnet.sense(senses[0]).words,
        depth=wordnet.depth(senses[0]) if senses else 0,
        n_senses=len(wordnet.offsets(head)),
        subjectivity=subjectivity,
        polarity=polarity,
    )
