"""Time and memory of one refit on a stream of simulated anaphora decisions, and of one replay.

python -m benchmarks.refit [--items 40000 400000] [--replay DECISIONS ...]
"""

import argparse
import random
import resource
import time
from collections.abc import Iterator

from annotation.kinds import KINDS
from annotation.kinds.base import Cue, Prior
from benchmarks.simulated import honest, label_tasks, played
from reputation.whatif import what_if
from validation.evidence import Decision, Evidence
from validation.policy import PRESETS
from validation.reliability import fit

PLAYERS = 5000
ANSWERS = ("DN", "DN", "DO(ne1)", "DO(ne1)", "DO(ne2)", "NR", "PR(ne1)")
CLASSES = {"DN": 0.45, "DO": 0.45, "PR": 0.05, "NR": 0.05}
POLICY = PRESETS["adaptive"]


def cue(answer: str) -> Cue:
    return Cue(0.0, (answer, "noun", "near"))


def stream(items: int) -> Iterator[Evidence]:
    """12.5 decisions an item, of which 8 are annotations."""
    rng = random.Random(0)
    for number in range(items):
        truth, first = rng.choice(ANSWERS), rng.randrange(PLAYERS)
        given = [truth if rng.random() < 0.7 else rng.choice(ANSWERS) for _ in range(8)]
        decisions = [Decision((first + n) % PLAYERS, answer, at=number) for n, answer in enumerate(given)]
        for n, answer in enumerate(given[: 4 + number % 2], 8):
            agree = (answer == truth) == (rng.random() < 0.8)
            decisions.append(Decision((first + n) % PLAYERS, answer, True, agree, at=number))
        features = (f"head:{number % 5003}", f"first:{number % 101}", f"before:{number % 307}")
        yield Evidence(decisions, Prior(f"group {number % 30}", CLASSES, cue, features, str(number % 10)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, nargs="*", default=[40_000, 400_000])
    parser.add_argument("--replay", type=int, nargs="*", default=[], metavar="DECISIONS")
    options = parser.parse_args()
    for items in sorted(options.items):
        start = time.process_time()
        parameters = fit(stream(items), POLICY, KINDS["anaphora"])
        seconds = time.process_time() - start
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"Refit of {parameters.decisions:,} decisions on {items:,} items: {seconds:.1f} s of CPU, "
            f"simulation included; peak {peak:.0f} MB; {len(parameters.to_bytes()) / 1e6:.1f} MB stored",
            flush=True,
        )
    for decisions in options.replay:
        tasks = label_tasks(decisions // 10, dict.fromkeys("ABCD", 1))
        recorded = played(tasks, [honest(0.7 + n / 800) for n in range(200)], 10)
        start = time.process_time()
        what_if(recorded, KINDS["choice"], "ABCD", POLICY, [[task.truth] for task in tasks])
        print(
            f"Adaptive replay of {decisions:,} decisions: {time.process_time() - start:.1f} s of CPU",
            flush=True,
        )


if __name__ == "__main__":
    main()
