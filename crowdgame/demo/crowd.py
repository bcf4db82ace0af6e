"""Simulated players, who answer what the project's policy asks for and sometimes get it wrong."""

import random
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from crowdgame.formats.records import DecisionRecord
from validation.evidence import Decision, Evidence
from validation.judge import Judge

WEEK = 7 * 86_400


class Simulated(NamedTuple):
    name: str
    accuracy: float


PLAYERS = [
    Simulated(f"Simulated {animal}", accuracy)
    for animal, accuracy in zip(
        "badger heron otter stoat wren vole finch newt hare toad lynx moth".split(),
        (0.97, 0.95, 0.93, 0.92, 0.9, 0.9, 0.88, 0.85, 0.85, 0.8, 0.75, 0.7),
        strict=True,
    )
]
SPAMMER = "Simulated spammer"


class Question(NamedTuple):
    right: Sequence[str]
    annotate: Callable[[Simulated], Sequence[str]]


class Crowd:
    def __init__(self, judge: Judge, seed: int = 0) -> None:
        self.judge, self.dice = judge, random.Random(seed)
        self.now = datetime.now(UTC).timestamp()

    def one_of(self, right: str, wrong: Sequence[str]) -> Question:
        def annotate(player: Simulated) -> list[str]:
            return [right if self.dice.random() < player.accuracy else self.dice.choice(wrong)]

        return Question([right], annotate)

    def some_of(self, fitting: Sequence[str], unfitting: Sequence[str]) -> Question:
        def annotate(player: Simulated) -> list[str]:
            obvious = [1 / (n + 3) for n in range(len(fitting))]
            tags = self.dice.choices(fitting, obvious, k=self.dice.randint(3, 6))
            slips = [tag for tag in unfitting if self.dice.random() > (1 + player.accuracy) / 2 - 0.08]
            return list(dict.fromkeys(tags + slips))

        return Question(fitting, annotate)

    def play(
        self, question: Question, annotators: int, validate: bool, spam: str = ""
    ) -> list[DecisionRecord]:
        """Up to so many annotations and, if asked, the validations that they call for."""
        at = self.now - self.dice.uniform(3600, WEEK)
        records = (
            [DecisionRecord(SPAMMER, spam, at=datetime.fromtimestamp(at, UTC), seconds=1.0)] if spam else []
        )
        decisions: list[Decision] = []
        for turn, index in enumerate(self.dice.sample(range(len(PLAYERS)), len(PLAYERS))):
            player, need = PLAYERS[index], self.judge(Evidence(decisions)).need
            if need.annotations and turn < annotators:
                decisions += [Decision(index, answer) for answer in question.annotate(player)]
            for answer in need.validations if validate else ():
                agree = (answer in question.right) == (self.dice.random() < player.accuracy)
                decisions.append(Decision(index, answer, validation=True, agree=agree))
        for each in decisions:
            at += self.dice.uniform(1, 30)
            player = PLAYERS[each.player]
            when, seconds = datetime.fromtimestamp(at, UTC), round(self.dice.lognormvariate(1.6, 0.4), 1)
            records.append(
                DecisionRecord(
                    player.name,
                    each.answer,
                    each.validation,
                    each.agree,
                    when,
                    seconds,
                    100 * player.accuracy,
                )
            )
        return records
