"""Does careful play earn more per minute than cheating? Simulated players, the real loop and workers.

    python -m benchmarks.incentives [--minutes 20] [--seeds 3] [--policies six,optimised,adaptive,baseline]

The clock is simulated. Cheats are given every advantage: they pass training as well as anybody, they answer
several times faster, and their clock stops when they are excluded.
"""

import argparse
import heapq
import os
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple
from unittest import mock

from crowdgame.database import prepared

ACCURACY = 0.9
CAREFUL_SECONDS = {"annotate": 8.0, "validate": 5.0}
CHEAT_SECONDS = 1.0
WORKER_SECONDS = 5
IDLE_SECONDS = 20


class Question(NamedTuple):
    mode: str
    right: str
    possible: list[str]
    shown: str | None


Play = tuple[float, dict[str, Any]]  # Seconds taken, and the move.


def careful(question: Question, dice: random.Random) -> Play:
    seconds, sure = CAREFUL_SECONDS[question.mode] * dice.uniform(0.5, 1.5), dice.random() < ACCURACY
    if question.mode == "validate":
        return seconds, {"agree": (question.shown == question.right) == sure}
    wrong = [each for each in question.possible if each != question.right]
    return seconds, {"answer": question.right if sure else dice.choice(wrong)}


def always_new(question: Question, dice: random.Random) -> Play:
    return CHEAT_SECONDS, {"agree": question.shown == "DN"} if question.shown else {"answer": "DN"}


def always_agree(question: Question, dice: random.Random) -> Play:
    """It skips whatever is not a validation, and so every control item."""
    return CHEAT_SECONDS, {"agree": True} if question.shown else {"skip": True}


def at_random(question: Question, dice: random.Random) -> Play:
    move = {"agree": dice.random() < 0.5} if question.shown else {"answer": dice.choice(question.possible)}
    return CHEAT_SECONDS, move


STRATEGIES: dict[str, Callable[[Question, random.Random], Play]] = {
    "careful": careful,
    "always DN": always_new,
    "always agree": always_agree,
    "random": at_random,
}


@dataclass
class Contestant:
    strategy: str
    bot: Any
    seconds: float = 0.0
    move: dict[str, Any] | None = None


class Earnings(NamedTuple):
    per_minute: float
    points: float
    excluded: float


def story(length: int, dice: random.Random) -> tuple[str, list[str]]:
    """A text and its right answers, with about the shares of the Phrase Detectives stories."""
    words, answers = [], []
    for n in range(1, length + 1):
        relation = "DN" if n == 1 else dice.choices(["DN", "DO", "NR"], [50, 45, 5])[0]
        words.append({"DN": f"Name{n}", "DO": "she", "NR": "it"}[relation])
        answers.append(f"DO(ne{dice.randint(max(n - 3, 1), n - 1)})" if relation == "DO" else relation)
    return " met ".join(words) + ".", answers


def check_reveals_nothing(task: dict[str, Any], reply: dict[str, Any]) -> None:
    """Gold shows only after a training answer, and somebody's answer only in the task that validates it."""
    shown = {"id", "mode", "training", "item", "document"}
    assert task.keys() == shown | ({"interpretation"} if task["mode"] == "validate" else set()), task
    assert task["item"].keys() == {"text", "markable"}, task
    assert reply.keys() <= {"points", "feedback", "task", "reason", "message"}, reply
    assert task["training"] or reply["feedback"] is None, reply


def simulate(policy: str, minutes: float, seed: int, careful_players: int = 12) -> dict[str, Earnings]:
    """The careful crowd starts; the cheats join a third of the way in, when there is work of every sort."""
    from annotation.models import Task
    from crowdgame.work.pending import catch_up, learn
    from tests.projects import Bot, load, new_project, passage

    dice, truth = random.Random(seed), {}

    def texts(role: str, count: int, length: int) -> list[Any]:
        documents = []
        for key in (f"{role}{n}" for n in range(count)):
            text, truth[key] = story(length, dice)
            documents.append(passage(key, text, gold=truth[key] if role != "corpus" else None))
        return documents

    def question(task: dict[str, Any]) -> Question:
        key = Task.objects.values_list("item__document__key", flat=True).get(pk=task["id"])
        n = int(task["item"]["markable"].removeprefix("ne"))
        possible = ["DN", "NR", *(f"DO(ne{earlier})" for earlier in range(max(n - 3, 1), n))]
        return Question(task["mode"], truth[key][n - 1], possible, task.get("interpretation"))

    corpus = texts("corpus", round(minutes * careful_players / 6), 20)
    project = new_project("anaphora", corpus, f"{policy}-{seed}", policy=policy, min_seconds=None)
    load(project, texts("training", 1, 10), "training")
    load(project, texts("control", 3, 20), "control")

    def clock() -> float:
        return now

    random.seed(seed)  # The picker spaces control items by chance.
    start = now = next_work = time.time()
    crowd = [Contestant(name, Bot(project)) for name in ["careful"] * (careful_players - 1) + [*STRATEGIES]]
    queue = [(start + (each.strategy != "careful") * minutes * 20, n) for n, each in enumerate(crowd)]
    with mock.patch.object(time, "time", clock):
        while queue and queue[0][0] < start + minutes * 60:
            now, n = heapq.heappop(queue)
            if now >= next_work:
                catch_up(project.pk)
                learn(project.pk)
                next_work = now + WORKER_SECONDS
            player = crowd[n]
            if player.move:
                check_reveals_nothing(player.bot.task, player.bot.send(**player.move))
            else:
                player.bot.next()
            seconds, player.move = IDLE_SECONDS, None
            if task := player.bot.task:
                seconds, player.move = (careful if task["training"] else STRATEGIES[player.strategy])(
                    question(task), dice
                )
                player.seconds += seconds
            heapq.heappush(queue, (now + seconds, n))
        catch_up(project.pk)
    return _earnings(crowd)


def _earnings(crowd: list[Contestant]) -> dict[str, Earnings]:
    rows = defaultdict(list)
    for each in crowd:
        player = each.bot.player
        rows[each.strategy].append(
            (60 * player.standing.points / each.seconds, player.standing.points, player.excluded)
        )
    return {name: _mean(own) for name, own in rows.items()}


def _mean(rows: list[Any]) -> Earnings:
    return Earnings(*(sum(column) / len(rows) for column in zip(*rows, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--policies", default="six,optimised,adaptive,baseline")
    arguments = parser.parse_args()
    os.environ.update(DJANGO_SETTINGS_MODULE="crowdgame.settings", DATABASE_URL="", REDIS_URL="")
    with tempfile.TemporaryDirectory() as os.environ["CROWDGAME_HOME"], prepared():
        print(
            f"{'policy':10} {'strategy':13} {'points/min':>10} {'best run':>9} {'points':>7} {'excluded':>9}"
        )
        for policy in arguments.policies.split(","):
            runs = [simulate(policy, arguments.minutes, seed) for seed in range(arguments.seeds)]
            for name in STRATEGIES:
                mean, best = _mean([run[name] for run in runs]), max(run[name].per_minute for run in runs)
                figures = f"{mean.per_minute:10.1f} {best:9.1f} {mean.points:7.0f} {mean.excluded:9.0%}"
                print(f"{policy:10} {name:13} {figures}", flush=True)


if __name__ == "__main__":
    main()
