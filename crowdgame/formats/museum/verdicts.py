"""What a museum's own words for its verdicts mean."""

import re
from collections.abc import Mapping
from functools import lru_cache

WORD_FOR = {True: "useful", False: "not useful", None: ""}

# The Steve.museum words, and scores from 1 to 5. A star stands for any ending.
DEFAULT_WORDS: Mapping[str, bool | None] = {
    **dict.fromkeys(("usefulness-useful", "useful", "4", "5", "yes", "true", "accepted"), True),
    **dict.fromkeys(("usefulness-not_useful", "not useful", "1", "2", "no", "false", "rejected"), False),
    **dict.fromkeys(("judgement-*", "problematic-*"), False),
    **dict.fromkeys(("problematic-no_consensus", "comments", "typo", "3", "?", ""), None),
}


@lru_cache(maxsize=4096)
def plain_word(word: str) -> str:
    """Case, the marks between words and a score's ".0" make no difference."""
    word = re.sub(r"(?<=\d)[.,]0+\Z", "", word.strip().casefold())
    return re.sub(r"(?<=\w)[\s_-]+", " ", word)


def _meanings(word: str, overrides: Mapping[str, bool | None]) -> list[bool | None]:
    """The meanings that fit a word, best first: the requester's before the defaults, exact before starred."""
    word, found = plain_word(word), []
    for words in (overrides, DEFAULT_WORDS):
        entries = sorted(
            ((plain_word(each), meaning) for each, meaning in words.items()), key=lambda entry: -len(entry[0])
        )
        found += [meaning for each, meaning in entries if each == word]
        found += [meaning for each, meaning in entries if each.endswith("*") and word.startswith(each[:-1])]
    return found


def verdict(word: str, overrides: Mapping[str, bool | None]) -> bool | None:
    """True for useful, False for not useful, and None for a word that gives no verdict or is unknown."""
    return next(iter(_meanings(word, overrides)), None)


def is_known(word: str, overrides: Mapping[str, bool | None]) -> bool:
    return bool(_meanings(word, overrides))
