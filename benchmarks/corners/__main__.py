"""Time every command, API endpoint, page and admin action, for each kind, at two sizes.

    python -m benchmarks.corners
    python -m benchmarks.corners --decisions 1000000 --only admin --keep FOLDER

The small project has a usual 3,000 decisions, and the large one ten times that. The sites are simulated and on
SQLite. It fails if something is past its limit (see `timings.Sort`), or if a route or a command is not timed.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from annotation.kinds import KINDS
from benchmarks.corners import commands
from benchmarks.corners.sites import Sample, in_site, sample
from benchmarks.corners.timings import Row, Timings, quickest, summary, table

PARTS = ("admin", "actions", "api", "pages", "commands")
SMALL, LARGE = 3000, 30_000
ATTEMPTS = 3


class Run:
    def __init__(self, store: Path, parts: list[str], kinds: list[str], large: int) -> None:
        self.store, self.parts, self.kinds, self.large = store, parts, kinds, large
        self.offered: set[tuple[str, str]] = set()
        self.timed: set[tuple[str, str]] = set()

    def rows(self) -> Iterator[Row]:
        for kind in self.kinds:
            samples = [sample(self.store, kind, decisions) for decisions in (SMALL, self.large)]
            for part in self.parts:
                yield from self._part(kind, part, samples)
        if "commands" in self.parts:
            with TemporaryDirectory(dir=self.store) as folder:
                for name, timing in commands.without_input(Path(folder)).items():
                    yield Row("all", f"{name} (no input, so timed once)", timing, timing)

    def _part(self, kind: str, part: str, samples: list[Sample]) -> list[Row]:
        """One timing can be off by half. So a part with a fault runs again, and each size keeps its quickest."""
        runs: list[list[Timings]] = []
        for _ in range(ATTEMPTS):
            print(f"Timing {kind}: {part}{' again' * bool(runs)}", file=sys.stderr, flush=True)
            runs.append([self._measure(part, each) for each in samples])
            small, large = map(quickest, zip(*runs, strict=True))
            rows = [Row(kind, name, small[name], large[name]) for name in large]
            if not any(row.fault(self.large / SMALL) for row in rows):
                break
        return rows

    def _measure(self, part: str, site: Sample) -> Timings:
        with site.copy() as folder:
            if part == "commands":
                shared = commands.on_site(folder) if site.kind == self.kinds[0] else {}
                return shared | commands.on_project(site, folder)
            timings, (offered, timed) = in_site(folder, "probe", "measure", part, site)
        self.offered |= offered
        self.timed |= timed
        return timings

    def untimed(self, rows: list[Row]) -> list[str]:
        """What is missing from the parts that ran. The admin's routes take two parts, and commands every kind."""
        needs = {"admin": {"admin", "actions"}, "api": {"api"}}
        missing = [
            f"{method} {route}"
            for method, route in sorted(self.offered - self.timed)
            if needs.get(route.partition("/")[0], {"pages"}) <= set(self.parts)
        ]
        if "commands" in self.parts and set(self.kinds) == set(KINDS):
            timed = {row.name.split()[1] for row in rows if row.name.startswith("crowdgame ")}
            with TemporaryDirectory(dir=self.store) as folder:
                missing += sorted(commands.offered(Path(folder)) - timed)
        return missing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--kind", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--decisions", type=int, default=LARGE, help="in the large project")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="build the sites here, and use them again"
    )
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        store = Path(arguments.keep or temporary).resolve()
        run = Run(store, arguments.only, arguments.kind, arguments.decisions)
        rows = list(run.rows())
        untimed = run.untimed(rows)
    growth = run.large / SMALL
    print(*table(rows, growth), "", *summary(rows, SMALL, run.large), sep="\n")
    print(*(f"Not timed: {each}" for each in untimed), sep="\n", end="\n" * bool(untimed))
    sys.exit(bool(untimed) or any(row.fault(growth) for row in rows))


if __name__ == "__main__":
    main()
