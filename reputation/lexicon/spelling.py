"""Likely misspellings, and what was meant."""

from collections import defaultdict
from functools import cache, lru_cache

from nltk.metrics import edit_distance

from annotation.kinds.tagging.kind import normalise
from reputation.lexicon.frequencies import COMMON, ENGLISH, WORD, base_language, language_of, zipf_table
from reputation.lexicon.wordnet import WordNet

VOWELS = frozenset("aeiouy")
SHORTEST, LONGEST = 4, 30
TWO_SLIPS_FROM = 8  # Letters. In a shorter word, two slips make another word.
RAREST_SUGGESTED = 2.5  # Zipf.
COMMONER_BY = 1.5  # Zipf. Word lists hold frequent misspellings too, far below the right word.


def suggestion(tag: str, language: str, wordnet: WordNet) -> str | None:
    """The tag as it was probably meant, or None if it looks right or nothing is near."""
    tag, language = normalise(tag), base_language(language)
    if language == ENGLISH and wordnet.knows(tag.replace(" ", "_")):
        return None
    mended: str = WORD.sub(lambda word: correction(word[0], language, wordnet) or word[0], tag)
    return None if mended == tag else mended


@lru_cache(maxsize=100_000)
def correction(word: str, language: str, wordnet: WordNet) -> str | None:
    zipf = zipf_table(language)
    own = zipf.get(word.casefold(), 0.0)
    if own >= COMMON or not SHORTEST <= len(word) <= LONGEST or "'" in word:
        return None
    if (language == ENGLISH and wordnet.knows(word)) or language_of(word, language) != language:
        return None
    index = _by_deletion(language)
    scores = {}
    for candidate in sorted({each for key in _deletions(word) for each in index.get(key, ())}):
        if (
            zipf[candidate] < own + COMMONER_BY or candidate[0] != word[0]
        ):  # The first letter is seldom wrong.
            continue
        if language == ENGLISH and zipf[candidate] < COMMON + 1 and not wordnet.knows(candidate):
            continue
        # Only two words of one length can be two slips apart and share a deletion.
        slips = edit_distance(word, candidate, transpositions=True) if len(candidate) == len(word) else 1
        if slips == 1 or len(word) >= TWO_SLIPS_FROM:
            # People drop or swap letters and mistake vowels more often than they hit another consonant.
            kept = (set(word) <= set(candidate)) + (set(word) - VOWELS == set(candidate) - VOWELS) * 2
            scores[candidate] = zipf[candidate] - 2 * slips + kept
    return max(scores, key=scores.__getitem__, default=None)


def _deletions(word: str) -> set[str]:
    return {word[:n] + word[n + 1 :] for n in range(len(word) + 1)}


@cache
def _by_deletion(language: str) -> dict[str, list[str]]:
    """Words that are one slip apart become equal once each loses at most a letter, in any alphabet."""
    index = defaultdict(list)
    for word, zipf in zipf_table(language).items():
        if zipf >= RAREST_SUGGESTED and len(word) >= SHORTEST - 1 and word.isalpha():
            for key in _deletions(word):
                index[key].append(word)
    return dict(index)
