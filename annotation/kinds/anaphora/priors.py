"""What a markable's form suggests about its answer, before anyone has played it."""

from annotation.kinds.anaphora.passage import Passage
from annotation.kinds.base import Prior

_PRONOUNS = frozenset(
    [
        "he",
        "him",
        "his",
        "she",
        "her",
        "they",
        "them",
        "their",
        "its",
        "himself",
        "herself",
        "themselves",
        "itself",
    ]
)


def markable_prior(passage: Passage, key: str, language: str) -> Prior:
    if language == "en" and passage.phrase(passage.markable(key)).lower() in _PRONOUNS:
        return Prior("pronoun", {"DN": 0.04, "DO": 0.93, "PR": 0.01, "NR": 0.02})
    return Prior("other", {"DN": 0.55, "DO": 0.35, "PR": 0.05, "NR": 0.05})
