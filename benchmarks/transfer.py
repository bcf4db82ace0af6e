"""Importing and exporting 100,000 rows beside Label Studio, and the memory that a million take.

python -m benchmarks.transfer [--no-peers]

crowdgame's times are those of whole commands, Python's start included. Label Studio's are of one request
to a running server.
"""

import argparse
import tempfile
import time
from pathlib import Path

from benchmarks.command_cost import cost_of
from benchmarks.peers import label_studio
from tests.rig.site import Site

ROWS = 100_000


def ours(rows):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.run("migrate")
        with (site.folder / "rows.csv").open("w") as file:
            file.write("id,text\n")
            file.writelines(f"{n},item {n}\n" for n in range(rows))
        loaded = cost_of(site, "import p rows.csv --kind choice --set labels=A,B,C")
        written = cost_of(site, "export p --format jsonl --output out.jsonl")
        with (site.folder / "out.jsonl").open() as file:
            assert sum(1 for _ in file) == rows
    for step, cost in (("import", loaded), ("export", written)):
        print(f"crowdgame, {rows:,} rows: {step} {cost.seconds:.1f} s, {cost.megabytes} MB", flush=True)
    return loaded.seconds, written.seconds


def theirs():
    with tempfile.TemporaryDirectory() as folder, label_studio.start(Path(folder), ROWS) as server:
        started = time.perf_counter()
        tasks = server.owner.call(
            "GET", f"projects/{server.project}/export?exportType=JSON&download_all_tasks=true"
        )
        assert len(tasks) == ROWS
        return server.import_seconds, time.perf_counter() - started


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-peers", action="store_true")
    no_peers = parser.parse_args().no_peers
    # Ours first: a child's peak memory is at least that of this process, which the peer's export swells.
    own, _ = ours(ROWS), ours(10 * ROWS)
    for step, mine, other in () if no_peers else zip(("import", "export"), own, theirs(), strict=True):
        print(f"Label Studio, {ROWS:,} rows: {step} {other:.1f} s, {other / mine:.1f} times as long")
