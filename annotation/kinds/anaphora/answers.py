"""The notation of anaphora answers: `DN`, `NR`, `DO(ne1)`, `DO(ne1 ne2)` and `PR(ne1)`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

CLASSES = ("DN", "DO", "PR", "NR")
LINKING = ("DO", "PR")

_NOTATION = re.compile(r"\s*(DN|DO|PR|NR)\s*(?:\(([^()]*)\))?\s*", re.IGNORECASE)
_GAME_MARKABLE = re.compile(r"am(\d.*)")


class Link(NamedTuple):
    relation: str
    antecedents: tuple[str, ...] = ()

    @property
    def well_formed(self) -> bool:
        return bool(self.antecedents) == (self.relation in LINKING)

    def __str__(self) -> str:
        if self.relation in LINKING or self.antecedents:
            return f"{self.relation}({' '.join(self.antecedents)})"
        return self.relation


def mention_name(key: str) -> str:
    """What answers call a markable. Phrase Detectives files call the markable `am12` `ne12`."""
    game_id = _GAME_MARKABLE.fullmatch(key)
    return f"ne{game_id[1]}" if game_id else key


def link(relation: str, antecedents: Iterable[str] = ()) -> Link:
    """A link in canonical form, so that the same antecedents in any order are one interpretation."""
    names = sorted({mention_name(name) for name in antecedents}, key=lambda name: (len(name), name))
    return Link(relation.upper(), tuple(names))


@lru_cache(maxsize=65_536)
def parse(answer: str) -> Link | None:
    match = _NOTATION.fullmatch(answer)
    return link(match[1], (match[2] or "").replace(",", " ").split()) if match else None
