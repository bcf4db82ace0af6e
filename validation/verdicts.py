"""From experts' reviews to one verdict per interpretation."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

BULK = 0  # The precedence of a tag accepted on the model's word, which any real review outranks.
BULK_WORD = "accepted in bulk"


class Judgement(NamedTuple):
    precedence: int
    at: float
    id: int
    answer: str
    verdict: bool


def resolve(reviews: Iterable[Judgement], many_answers: bool) -> dict[str, bool]:
    """With one true answer, the senior and then the latest review decides.

    With many, the majority does, and a tie is useful (Nottamkandath et al. 2014, section 4).
    """
    if not many_answers:
        favoured = [review for review in reviews if review.verdict]
        return {max(favoured).answer: True} if favoured else {}
    balance: Counter[str] = Counter()
    for review in reviews:
        balance[review.answer] += 0 if review.precedence == BULK else 1 if review.verdict else -1
    return {answer: votes >= 0 for answer, votes in balance.items()}
