"""Words that keep a tag or a player's name from other players until staff decide."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

# Whole words only, and none with an innocent meaning in a museum ("cock", "ass", "tit", "bitch").
_DEFAULT = """
arsehole asshole bollocks bullshit cocksucker cunt dickhead faggot fuck fucked fucker fucking kike
motherfucker nigga nigger retard shit shitty slut spic twat wanker whore wetback
cazzo coglione frocio puttana stronza stronzo vaffanculo
"""
_LOOKALIKES = str.maketrans("013457@$", "oieastas")


def _plain(text: str) -> str:
    """Lower case, with accents, invisible characters and digits that stand for letters undone."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LOOKALIKES)
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))


@lru_cache(maxsize=64)
def blocklist(extra: str = "") -> Callable[[str], bool]:
    """A test for blocked text, given a project's own words or phrases, one on each line."""
    words = {_plain(word.strip()) for word in (*_DEFAULT.split(), *extra.splitlines())} - {""}
    pattern = re.compile(rf"(?<![^\W\d_])(?:{'|'.join(map(re.escape, sorted(words)))})s?(?![^\W\d_])")
    # Digits may be letters in disguise, or only a number after a name.
    return lambda text: any(pattern.search(_plain(form)) for form in (text, re.sub(r"\d", " ", text)))
