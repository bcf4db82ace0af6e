"""Decisions per second for crowdgame, Potato and Label Studio in turn, and the ratios.

python -m benchmarks.play_loop [--seconds 20] [--no-peers] [--databases sqlite postgresql] [--cases ...]

A decision is "submit, and get the next task": three labels, a quota of six, 16 players, no think time.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.driving import Crowdgame, drive
from benchmarks.peers import label_studio, potato

PLAYERS = 16
CASES = {"small": (2000, False), "large": (100_000, False), "adaptive": (2000, True)}


def measure(tool, items, adaptive, seconds):
    with tempfile.TemporaryDirectory() as folder, tool.start(Path(folder), items, adaptive) as server:
        players = [server.player(number) for number in range(PLAYERS)]
        drive(server, players, seconds=2, most=200)  # Warm up.
        # Stop before the project runs out of items, when players would begin to idle.
        run = drive(server, players, seconds, most=items * (2 if adaptive else 5))
    print(f"  {tool.NAME:22}{run}", flush=True)
    return run.rate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--databases", nargs="+", choices=("sqlite", "postgresql"), default=["sqlite"])
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    options = parser.parse_args()
    for items, adaptive in map(CASES.get, options.cases):
        print(f"{items:,} items{', adaptive stopping' * adaptive}")
        ours = {
            each: measure(Crowdgame(each), items, adaptive, options.seconds) for each in options.databases
        }
        for peer in () if options.no_peers else (potato,) if adaptive else (potato, label_studio):
            theirs = measure(peer, items, adaptive, options.seconds)
            for database, rate in ours.items():
                print(f"    on {database}, {rate / theirs:.1f} times {peer.NAME}")


if __name__ == "__main__":
    main()
