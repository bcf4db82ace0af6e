"""Decisions per second for crowdgame, Potato and Label Studio in turn, and the ratios.

python -m benchmarks.play_loop [--seconds 20] [--no-peers] [--databases sqlite postgresql] [--cases ...]

A decision is "submit, and get the next task": three labels, a quota of six, 16 players, no think time.
The tools take short turns, so that a slow minute on the machine falls on all of them.
"""

import argparse
import math
import tempfile
import time
from contextlib import ExitStack
from itertools import product
from pathlib import Path

from benchmarks.driving import Crowdgame, Run, drive
from benchmarks.peers import label_studio, potato

PLAYERS = 16
TURN_SECONDS = 2
CASES = {"small": (2000, False), "large": (100_000, False), "adaptive": (2000, True)}


def measure(tools, items, adaptive, seconds):
    """Each tool's rate, by its name."""
    turns = math.ceil(seconds / TURN_SECONDS)
    # Stop before the project runs out of items, when players would begin to idle.
    most = items * (2 if adaptive else 5) // turns - PLAYERS
    with ExitStack() as stack:
        servers, crowds, runs = {}, {}, {tool.NAME: [] for tool in tools}
        for tool in tools:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            servers[tool.NAME] = stack.enter_context(tool.start(folder, items, adaptive))
        for name, server in reversed(servers.items()):  # Ours last, since it closes idle connections.
            crowds[name] = server, [server.player(number) for number in range(PLAYERS)]
            drive(*crowds[name], seconds=2, most=200)  # Warm up.
        for _ in range(turns):
            for name, own in runs.items():
                time.sleep(1)  # For the last tool's workers to finish.
                own.append(drive(*crowds[name], TURN_SECONDS, most))
    totals = {name: Run.joined(own) for name, own in runs.items()}
    print(*(f"  {name:22}{run}" for name, run in totals.items()), sep="\n", flush=True)
    return {name: run.rate for name, run in totals.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--databases", nargs="+", choices=("sqlite", "postgresql"), default=["sqlite"])
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    options = parser.parse_args()
    for items, adaptive in map(CASES.get, options.cases):
        print(f"{items:,} items{', adaptive stopping' * adaptive}")
        ours = [Crowdgame(each) for each in options.databases]
        peers = [] if options.no_peers else [potato] if adaptive else [potato, label_studio]
        rates = measure(ours + peers, items, adaptive, options.seconds)
        for peer, own in product(peers, ours):
            print(f"    on {own.database}, {rates[own.NAME] / rates[peer.NAME]:.1f} times {peer.NAME}")


if __name__ == "__main__":
    main()
