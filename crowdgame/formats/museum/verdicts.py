"""What a museum's own words for its verdicts mean."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

from crowdgame.formats.records import BadFile, Notice
from crowdgame.formats.wording import listed, quoted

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
    word = re.sub(
        r"(?<=\d)[.,]0+\Z", "", normalize("NFKC", word).strip().rstrip(".").casefold() or word.strip()
    )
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


class Verdicts:
    """Gives the verdict for each word of one file, and afterwards says which words it did not know."""

    def __init__(self, path: Path, overrides: Mapping[str, bool | None]) -> None:
        self.path, self.overrides = path, overrides
        self._met: dict[str, bool | None] = {}

    def __call__(self, word: str) -> bool | None:
        if word not in self._met:
            self._met[word] = verdict(word, self.overrides)
        return self._met[word]

    def notices(self) -> list[Notice]:
        words = set(map(plain_word, self._met))
        if {"0", "1"} <= words and words.isdisjoint("2345") and "1" not in map(plain_word, self.overrides):
            cause = "Its verdicts are 0 and 1, but by default 1 is the worst of five scores."
            raise BadFile(self.path, f"{cause} Say what 0 and 1 mean in the project's verdict words.")
        unknown = [quoted(word) for word in self._met if not is_known(word, self.overrides)]
        advice = "They give no verdict until you add them to the project's verdict words."
        return (
            [Notice(f"{self.path.name} has unknown verdict words: {listed(unknown)}. {advice}")]
            if unknown
            else []
        )
