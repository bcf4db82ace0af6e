"""Simulated crowds with a known truth, for checks on data that no constant was chosen on."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from annotation.kinds.base import Prior
from validation.evidence import NO_PRIOR, Decision, Evidence


class Task(NamedTuple):
    truth: str
    options: Sequence[str]  # What a wrong answer is drawn from. A repeat makes an answer likelier.
    prior: Prior = NO_PRIOR


Behaviour = Callable[[Task, random.Random], str]


def honest(accuracy: float) -> Behaviour:
    def answer(task: Task, rng: random.Random) -> str:
        if rng.random() < accuracy:
            return task.truth
        return rng.choice([each for each in task.options if each != task.truth])

    return answer


def constant(answer: str) -> Behaviour:
    return lambda task, rng: answer


def clicker(task: Task, rng: random.Random) -> str:
    return rng.choice(task.options)


def label_tasks(count: int, shares: Mapping[str, float], seed: int = 0) -> list[Task]:
    labels = list(shares)
    return [Task(truth, labels) for truth in random.Random(seed).choices(labels, [*shares.values()], k=count)]


def played(
    tasks: Sequence[Task], players: Sequence[Behaviour], per_item: int = 6, seed: int = 0, ahead: bool = False
) -> list[Evidence]:
    """Each item annotated by so many players, item after item. With `ahead`, player 0 first does them all."""
    rng, items = random.Random(seed), []
    for number, task in enumerate(tasks):
        drawn = rng.sample(range(ahead, len(players)), per_item - ahead)
        turns = [(0, number - len(tasks))] * ahead + [
            (who, number + n / per_item) for n, who in enumerate(drawn)
        ]
        decisions = [Decision(who, players[who](task, rng), seconds=5.0, at=at) for who, at in turns]
        items.append(Evidence(decisions, task.prior))
    return items
