"""Time per decision against the size of the project, for every kind, and for a player with 50,000 answers.

python -m benchmarks.scaling [--database postgresql] [--large 1000000]

The small and the large project are on two sites that run at once, and are asked in turn, so that a busy
moment on the machine falls on both.
"""

import argparse
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.driving import serving, site_on
from tests.rig.players import Guest

SMALL, DECISIONS, VETERAN_ANSWERS = 2000, 1500, 50_000
ANSWERS = {"choice": "A", "anaphora": "DN", "tagging": ["boat", "sea"]}


def build(kind, items, veteran=False):
    """Runs inside the site. The veteran's answers leave every item open, since each wants six."""
    from django.db import transaction

    from crowdgame.formats.records import DocumentRecord, ItemRecord
    from crowdgame.work.pending import catch_up
    from tests.projects import Bot, new_project, passage

    if kind == "anaphora":
        documents = (
            passage(f"text{n}", "Ann met Bo and she thanked him. " * 50) for n in range(items // 200)
        )
    else:
        documents = (
            DocumentRecord(str(n), text=f"item {n}", items=[ItemRecord(str(n))]) for n in range(items)
        )
    project = new_project(kind, documents, labels=["A", "B"], profiling=False)
    bot = Bot(project)
    for _ in range(VETERAN_ANSWERS // 50 * veteran):
        with transaction.atomic():
            bot.play(lambda task: ANSWERS[kind], limit=50)
    catch_up(project.pk)
    return bot.player.token


def compare(database, kind, large):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        ports = {}
        for items in (SMALL, large):
            site = stack.enter_context(site_on(database, Path(folder) / str(items)))
            site.environment["CROWDGAME_ANSWERS_PER_MINUTE"] = "100000"
            token = site.python(
                f"from benchmarks.scaling import build\nvalue = build({kind!r}, {items}, {items == large})"
            )
            server = stack.enter_context(serving(site))
            ports[f"{items:,} items"] = server.port
        players = {name: Guest(port) for name, port in ports.items()}
        players[f"after {VETERAN_ANSWERS:,} answers"] = veteran = Guest(server.port)
        veteran.connection.headers["Authorization"] = f"Token {token}"
        times = {name: [] for name in players}
        for guest in players.values():
            guest.next()
        for _ in range(DECISIONS):
            for name, guest in players.items():
                started = time.perf_counter()
                guest.answer({"answer": ANSWERS[kind]})
                times[name].append(1000 * (time.perf_counter() - started))
    medians = {name: statistics.median(each) for name, each in times.items()}
    base = medians[f"{SMALL:,} items"]
    print(
        f"{kind:9}",
        "  ".join(f"{name}: {ms:.2f} ms ({ms / base:.2f}x)" for name, ms in medians.items()),
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=("sqlite", "postgresql"), default="sqlite")
    parser.add_argument("--large", type=int, default=1_000_000)
    parser.add_argument("--kinds", nargs="+", choices=ANSWERS, default=list(ANSWERS))
    options = parser.parse_args()
    for each in options.kinds:
        compare(options.database, each, options.large)
