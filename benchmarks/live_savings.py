"""Does a live crowd get the savings that replay predicts?

python -m benchmarks.live_savings

The same simulated players, of mixed skill, play one project under `six` and one under `adaptive`, over HTTP
and all at once. The first project's decisions are then replayed under `adaptive`.
"""

import csv
import io
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.driving import ChoicePlayer, serving, site_on, true_label

ITEMS = 1500
SKILLS = [0.97, 0.95, 0.95, 0.92, 0.9, 0.9, 0.88, 0.85, 0.85, 0.8, 0.8, 0.75, 0.7, 0.65, 0.6, 0.34]
THINKING = 0.05  # Seconds. At full speed the crowd would finish before the first few refits.


def play(server, slug, number):
    player, dice = ChoicePlayer(server.port, slug), random.Random(f"{slug} {number}")

    def label(text):
        right = true_label(text)
        return right if dice.random() < SKILLS[number] else dice.choice("ABC".replace(right, ""))

    idle = 0
    while idle < 10:
        idle = 0 if player.decide(label) else idle + 1
        time.sleep(0.5 if idle else dice.expovariate(1 / THINKING))
    return len(player.acknowledged)


def report(name, table, decisions=None):
    rows = list(csv.DictReader(io.StringIO(table)))
    right = sum((true_label(row["text"]) in (tied := row["answer"].split("|"))) / len(tied) for row in rows)
    cost = decisions or sum(int(row["decisions"]) for row in rows)
    print(
        f"{name:26}{100 * right / len(rows):5.1f}% right at {cost / len(rows):.2f} decisions per item",
        flush=True,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, site_on("sqlite", Path(folder)) as site:
        for policy in ("six", "adaptive"):
            site.choice_project(ITEMS, f"policy={policy}", slug=policy)
        with serving(site) as server, ThreadPoolExecutor(len(SKILLS)) as pool:
            for policy in ("six", "adaptive"):
                given = sum(
                    pool.map(play, [server] * len(SKILLS), [policy] * len(SKILLS), range(len(SKILLS)))
                )
                report(f"live, {policy}", site.run("export", policy, "--format", "csv").stdout, given)
        site.run("replay", "six", "--policy", "adaptive", "--output", "replayed.csv")
        report("replay of six as adaptive", (site.folder / "replayed.csv").read_text())
