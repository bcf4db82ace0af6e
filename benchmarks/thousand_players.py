"""A thousand players who each answer every five seconds: latency, errors and how stale results get.

python -m benchmarks.thousand_players [--database postgresql] [--seconds 60]

It runs once on a quiet site, and then during a large import, an export and a refit.
"""

import argparse
import random
import re
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.driving import Run, labeller, serving, site_on, true_label
from tests.rig.players import Connection

PLAYERS, PERIOD, ITEMS, OTHER_ITEMS = 1000, 5, 100_000, 40_000
REFIT = "from crowdgame.work.pending import learn\nlearn(Project.objects.get(slug='other').pk, force=True)"


def lag(server):
    page = Connection(server.port).request("GET", "/metrics", headers={"Authorization": "Bearer benchmark"})[
        1
    ]
    return float(re.search(rb'crowdgame_result_lag_seconds{project="p"} (.+)', page)[1])


def paced(server, players, seconds, finished):
    """Latency counts from when an answer was due, so a slow server cannot hide by slowing its players."""
    latencies, errors, lags = [], [], []
    cpu, started = server.cpu_seconds(), time.perf_counter() + 1

    def going():
        return time.perf_counter() < started + seconds and not finished()

    def play(number):
        label, due = labeller(number), started + PERIOD * number / len(players)
        while not time.sleep(max(due - time.perf_counter(), 0)) and going():
            try:
                assert players[number].decide(label)
                latencies.append(time.perf_counter() - due)
            except (RuntimeError, AssertionError) as error:
                errors.append(error)
            due += PERIOD

    threads = [threading.Thread(target=play, args=(number,)) for number in range(len(players))]
    for thread in threads:
        thread.start()
    while going():
        lags.append(lag(server))
        time.sleep(0.5)
    run = Run(time.perf_counter() - started, latencies, server.cpu_seconds() - cpu)
    for thread in threads:
        thread.join()
    return f"{run}  errors {len(errors)}  results at most {max(lags, default=0):.1f} s stale"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=("sqlite", "postgresql"), default="sqlite")
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, site_on(options.database, Path(folder)) as site:
        site.environment["CROWDGAME_METRICS_TOKEN"] = "benchmark"
        site.choice_project(ITEMS)
        labels, dice = site.folder / "labels.csv", random.Random(0)
        with labels.open("w") as file:
            file.write("task,worker,label\n")
            for task in range(OTHER_ITEMS):
                for worker in dice.sample(range(500), 5):
                    file.write(f"{task},w{worker},{true_label(str(task)) if dice.random() < 0.85 else 'A'}\n")
        work = {
            "import": ("import", "other", labels, "--kind", "choice", "--set", "policy=adaptive"),
            "export": ("export", "other", "--format", "decisions", "--output", site.folder / "out.csv"),
            "refit": ("shell", "-c", REFIT),
        }
        with serving(site) as server, ThreadPoolExecutor(1) as pool:
            players = [server.player(number) for number in range(PLAYERS)]
            for player in players:
                player.next()
            print(f"{'quiet':8}{paced(server, players, options.seconds, lambda: False)}", flush=True)
            for name, command in work.items():
                running = pool.submit(site.run, *command)
                print(f"{name:8}{paced(server, players, 10 * options.seconds, running.done)}", flush=True)
                running.result()


if __name__ == "__main__":
    main()
