"""The head word of a markable whose file does not name it."""

from collections.abc import Sequence

_NOMINAL = ("NN", "NOUN", "PROPN")
_AFTER_THE_HEAD = ("IN", "TO", "W", "CC", "ADP", "SCONJ", "-LRB-")


def head_by_parents(parents: Sequence[int | None], start: int, end: int) -> int | None:
    """The word that hangs from outside the span and, where several do, governs another. A root's parent is -1."""
    inside = parents[start:end]
    tops = [at for at, parent in enumerate(inside, start) if parent is not None and not start <= parent < end]
    governors = set(inside)
    return next((at for at in tops if at in governors), tops[0]) if tops else None


def head_by_tags(tags: Sequence[str], start: int, end: int) -> int:
    """The end of the first run of nouns that is no possessor, by Penn or universal tags; else the last word."""
    head = None
    for at in range(start, end if tags else start):
        if tags[at].startswith(_NOMINAL):
            head = at
        elif tags[at] == "POS" and at < end - 1:
            head = None
        elif head is not None:
            break
        elif at > start and tags[at].startswith(_AFTER_THE_HEAD):
            return at - 1
    return end - 1 if head is None else head
