"""What is measured, the limits that it must keep, and the printed report."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

PAGE_MS, HELP_MS = 300, 500
SLACK = 1.5  # For sorting, and for a database that outgrows its cache.


class Sort(Enum):
    ADMIN_PAGE = auto()  # Within PAGE_MS at any size, with no more queries.
    READ = auto()  # No more queries, and if over PAGE_MS then not because of the size.
    WRITE = auto()  # If over PAGE_MS, then not because of the size: hashing a password is meant to be slow.
    BULK = auto()  # May grow with the input, and no faster.
    HELP = auto()


class Timing(NamedTuple):
    sort: Sort
    cpu: float  # Milliseconds, as is the next.
    wall: float
    queries: int | None = None
    megabytes: int | None = None


Timings = dict[str, Timing]


def quickest(runs: Sequence[Timings]) -> Timings:
    return {name: min((run[name] for run in runs), key=lambda timing: timing.wall) for name in runs[0]}


class Row(NamedTuple):
    kind: str
    name: str
    small: Timing
    large: Timing

    @property
    def ratio(self) -> float:
        return self.large.cpu / self.small.cpu

    def fault(self, growth: float) -> str:
        sort, wall = self.large.sort, self.large.wall
        if sort is Sort.HELP:
            return f"over {HELP_MS} ms" * (wall > HELP_MS)
        if sort is Sort.BULK:
            return "grows faster than its input" * (self.ratio > SLACK * growth and self.large.cpu > PAGE_MS)
        if sort is not Sort.WRITE and self.large.queries > self.small.queries:
            return "more queries"
        return f"over {PAGE_MS} ms" * (wall > PAGE_MS and (sort is Sort.ADMIN_PAGE or self.ratio > SLACK))


def _pair(row: Row, field: str) -> str:
    values = (getattr(each, field) for each in (row.small, row.large))
    return "".join(f"{'' if value is None else f'{value:,.0f}':>8}" for value in values)


def table(rows: Sequence[Row], growth: float) -> Iterator[str]:
    """Faults first, and then the slowest."""
    yield f"{'CPU ms':>16}{'ratio':>7}{'wall ms':>16}{'queries':>16}{'peak MB':>16}  (small, large)"
    for row in sorted(rows, key=lambda row: (not row.fault(growth), -row.large.cpu)):
        figures = "".join(_pair(row, field) for field in ("wall", "queries", "megabytes"))
        line = f"{_pair(row, 'cpu')}{row.ratio:7.1f}{figures}  {row.kind:8} {row.name}"
        yield f"{line}  <- {fault}" if (fault := row.fault(growth)) else line


def summary(rows: Sequence[Row], small: int, large: int) -> Iterator[str]:
    yield f"{len(rows):,} timings, each at {small:,} and at {large:,} simulated decisions. At the larger size:"
    titles = {
        Sort.ADMIN_PAGE: "Admin pages, first view",
        Sort.READ: "Other pages and API reads, first view",
        Sort.WRITE: "Actions and API writes",
        Sort.BULK: "Commands, jobs and downloads",
        Sort.HELP: "Help",
    }
    for sort, title in titles.items():
        if own := sorted((row for row in rows if row.large.sort is sort), key=lambda row: row.large.wall):
            middle, worst, steepest = own[len(own) // 2], own[-1], max(own, key=lambda row: row.ratio)
            yield (
                f"- {title} ({len(own)}): median {middle.large.wall:,.0f} ms;"
                f" slowest {worst.large.wall:,.0f} ms ({worst.kind}, {worst.name});"
                f" steepest {steepest.ratio:.1f} times the CPU ({steepest.kind}, {steepest.name})."
            )
    if measured := [row for row in rows if row.large.megabytes]:
        most = max(measured, key=lambda row: row.large.megabytes)
        yield f"- Most memory: {most.large.megabytes:,} MB ({most.kind}, {most.name})."
    yield f"- Past a limit: {sum(bool(row.fault(large / small)) for row in rows)}."
