"""The few cells that are not text: numbers, and yes or no. Each function raises ValueError with the cause."""

import math
import re
from unicodedata import normalize

from crowdgame.formats.wording import quoted

MISSING = frozenset(("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "\\n"))
_YES = dict.fromkeys(("true", "yes", "y", "t", "1", "1.0", "agree", "wahr", "vrai"), True)
_WORDS = _YES | dict.fromkeys(("false", "no", "n", "f", "0", "0.0", "disagree", "falsch", "faux"), False)
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2},\d{3}")
_GROUPED = re.compile(r"\d{1,3}([,. '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def flag(cell: str, name: str) -> bool | None:
    word = normalize("NFKC", cell).strip().rstrip(".").lower()
    if word not in MISSING and word not in _WORDS:
        raise ValueError(f"{name} is {quoted(cell)}, but must be yes or no.")
    return _WORDS.get(word)


def number(cell: str, name: str, most: float = math.inf) -> float | None:
    """A number from 0 to `most`, with a decimal point or comma."""
    text = cell.strip()
    if text.lower() in MISSING:
        return None
    try:
        value = float(text)
    except ValueError:
        value = _localised(normalize("NFKC", text), name)
    if not 0 <= value <= most or value == math.inf:
        limit = f"from 0 to {most:g}" if most < math.inf else "of 0 or more"
        raise ValueError(f"{name} is {quoted(cell)}, but must be a number {limit}.")
    return value


def _localised(text: str, name: str) -> float:
    if _AMBIGUOUS.fullmatch(text):
        plain, decimal = text.replace(",", ""), text.replace(",", ".")
        raise ValueError(
            f"{name} is {quoted(text)}, which may mean {plain} or {decimal}. Write one of those."
        )
    if not text.startswith("0") and (grouped := _GROUPED.fullmatch(text)):
        text = text.replace(grouped[1], "")
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan
