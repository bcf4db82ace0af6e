"""Pieces of messages."""

from collections.abc import Iterable
from itertools import islice


def quoted(value: str) -> str:
    """A user's value, short enough for a message."""
    return repr(value if len(value) <= 60 else f"{value[:60]}…")


def listed(names: Iterable[object], most: int = 8) -> str:
    rest = iter(names)
    shown = ", ".join(str(name)[:80] for name in islice(rest, most))
    more = sum(1 for _ in rest)
    return f"{shown} and {more:,} more" if more else shown


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
