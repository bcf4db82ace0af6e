"""Telling a table's header from the titles above it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from crowdgame.formats import limits

Row = tuple[int, list[str]]  # The line where it starts, and its cells.

SAMPLE_ROWS = limits.MAX_TITLE_ROWS + 70
_DECORATION = re.compile(r"[\W_]+")


def plain(name: str) -> str:
    """A header without its case, spaces and punctuation."""
    return _DECORATION.sub("", name).casefold()


def recognised(cells: Sequence[str], known: Collection[str]) -> int:
    return len({name for cell in cells if len(cell) < 200 and (name := plain(cell)) in known})


def find_header(rows: Sequence[Row], known: Collection[str]) -> int:
    """The first row as full as the table's, unless another names clearly more of the known columns."""
    filled = [sum(1 for cell in cells if cell.strip()) for _, cells in rows]
    # Rows lower down count for more, so that titles do not outvote a short table.
    usual = Counter(width for at, width in enumerate(filled) for _ in range(min(at, 5) + 1)).most_common(1)[
        0
    ][0]
    top = range(min(len(rows), limits.MAX_TITLE_ROWS + 1))
    first = next((at for at in top if filled[at] >= max(min(usual, 2), usual * 0.7)), 0)
    names = [recognised(rows[at][1], known) for at in top]
    best = max(top, key=lambda at: (names[at], at >= first))
    if names[best] <= names[first]:
        return first
    # One known word may be a value in the data, unless it stands where a header would.
    set_apart = best < 5 and (
        usual == 1 or rows[best][0] > rows[best - 1][0] + 1 or filled[best] > filled[first]
    )
    return best if names[best] > 1 or set_apart or (best < first and filled[best] > 1) else first
