"""How common a word is, and in which language, from wordfreq's lists."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import regex
import wordfreq

ENGLISH = "en"
COMMON = 3.0  # Zipf: once in a million words.
HOME_ADVANTAGE = 1.5  # A word is foreign only if it is some thirty times commoner in another language.
OTHER_LANGUAGES = "en es fr de it nl pt sv da nb pl cs tr ru ja zh".split()
MIN_WORDS_TO_OVERRULE = 20
_LIST_OF = {"no": "nb", "hr": "sh", "sr": "sh", "bs": "sh", "tl": "fil"}

WORD = regex.compile(r"[\p{L}\p{M}]+(?:'[\p{L}\p{M}]+)*")


def words_of(text: str) -> list[str]:
    return list(WORD.findall(text.casefold().replace("’", "'")))


def base_language(code: str) -> str:
    """`en` for `en-GB`."""
    base = code.lower().replace("_", "-").partition("-")[0]
    return _LIST_OF.get(base, base)


def _read(language: str, size: str) -> dict[str, float]:
    # Bucket n holds the words of frequency −n centibels. wordfreq's own look-ups would keep a second copy.
    path = wordfreq.available_languages(size).get(language)
    table: dict[str, float] = {}
    for n, bucket in enumerate(wordfreq.read_cBpack(path) if path else ()):
        table.update(dict.fromkeys(bucket, 9 - n / 100))
    return table


@cache
def zipf_table(language: str) -> dict[str, float]:
    """Each word's log10 frequency per billion words. Empty for a language with no list."""
    return _read(language, "best")


@cache
def _commonest_in() -> dict[str, tuple[float, str]]:
    best: dict[str, tuple[float, str]] = {}
    for language in OTHER_LANGUAGES:
        table = _read(language, "small")
        entries = {zipf: (zipf, language) for zipf in table.values()}
        best |= {
            word: entries[zipf] for word, zipf in table.items() if word not in best or best[word][0] < zipf
        }
    return best


def language_of(word: str, language: str) -> str:
    """The given language, unless the word clearly belongs to another."""
    own = zipf_table(language)
    zipf, other = _commonest_in().get(word, (0.0, language))
    return other if own and zipf > own.get(word, 1.0) + HOME_ADVANTAGE else language


def language_of_collection(tags: Iterable[str], declared: str) -> str:
    """The language that the tags are in. Nobody should be marked down because a setting was left at English."""
    declared = base_language(declared)
    words = {word for tag in tags for word in words_of(tag)}
    votes = Counter(language_of(word, declared) for word in sorted(words) if word in _commonest_in())
    commonest = max(votes, key=votes.__getitem__, default=declared)
    return commonest if votes[commonest] >= max(MIN_WORDS_TO_OVERRULE, votes[declared] + 1) else declared
