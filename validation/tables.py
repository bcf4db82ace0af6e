"""A table of results that a command and an admin page can both print."""

from collections.abc import Sequence
from dataclasses import dataclass

UNDEFINED = "–"


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()  # With none, the note says what the data lacks.
    note: str = ""

    def __str__(self) -> str:
        lines = [self.title]
        if self.rows:
            widths = [max(map(len, column)) for column in zip(self.header, *self.rows, strict=True)]
            for row in (self.header, ["-" * width for width in widths], *self.rows):
                lines.append("  ".join(map(str.ljust, row, widths)).rstrip())
        return "\n".join([*lines, self.note] if self.note else lines)


def figure(value: float | None, digits: int = 2, unit: str = "") -> str:
    return UNDEFINED if value is None else f"{value:z.{digits}f}{unit}"
