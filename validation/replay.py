"""Offer recorded decisions to a policy, in their order, as if its players were arriving now."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

import numpy as np

from annotation.kinds.base import Kind
from validation.evidence import Decision, Evidence, Need, Outcome
from validation.judge import Judge
from validation.policy import Policy
from validation.reliability import fit, refit_due


class Gate(Protocol):
    """Decides who is excluded, from the decisions taken so far. One gate serves one replay."""

    excluded: set[int]

    def observe(self, item: int, evidence: Evidence) -> None:
        """Take note of everything now taken on one item."""


class Replayed(NamedTuple):
    outcome: Outcome
    decisions: int  # All that were taken, counted or not.
    seconds: float
    taken: Sequence[Decision] = ()


def replay(
    items: Sequence[Evidence],
    policy: Policy,
    kind: Kind,
    labels: Sequence[str] = (),
    gate: Gate | None = None,
    seed: int = 0,
) -> list[Replayed]:
    """What the policy would have made of each item, and at what cost."""
    return Game(items, Judge(policy, kind, labels), gate).play(seed)


def turns_of(decisions: Sequence[Decision], many_answers: bool) -> list[list[Decision]]:
    """What is offered as a whole: a disagreement with the answer it prompted, or the tags of one turn."""
    turns: list[list[Decision]] = []
    begun: dict[tuple[int, int | None], list[Decision]] = {}
    for each in decisions:
        if each.prompted:
            continue
        if each.validation or not many_answers:
            turns.append([each])
        elif (each.player, each.turn) in begun:
            begun[each.player, each.turn].append(each)
        else:
            turns.append(begun.setdefault((each.player, each.turn), [each]))
    for each in (each for each in decisions if each.prompted):
        own = [turn for turn in turns if turn[0].player == each.player and turn[0].validation]
        if turn := next((turn for turn in own if turn[0].turn == each.turn and not turn[0].agree), None):
            turn.append(each)
    return turns


def offers(items: Sequence[Evidence], many_answers: bool, seed: int) -> Iterator[tuple[int, list[Decision]]]:
    """(item, turn) by time. Those with no time come first, in a seeded random order."""
    numbers: list[int] = []
    turns: list[list[Decision]] = []
    for number, evidence in enumerate(items):
        turns += turns_of(evidence.decisions, many_answers)
        numbers += [number] * (len(turns) - len(numbers))
    times = np.array([turn[0].at for turn in turns], dtype=float)
    untimed = np.isnan(times)
    order = np.lexsort((np.where(untimed, np.random.default_rng(seed).random(len(times)), times), ~untimed))
    for position in order.tolist():
        yield numbers[position], turns[position]


class Game:
    """The state of one replay."""

    def __init__(self, items: Sequence[Evidence], judge: Judge, gate: Gate | None) -> None:
        self.items, self.judge = items, judge
        self.gate = gate if judge.policy.profiling else None
        self.excluded = self.gate.excluded if self.gate else set()
        self.learns = judge.policy.adaptive and not judge.kind.many_answers
        self.taken: list[list[Decision]] = [[] for _ in items]
        self.needs: dict[int, tuple[Need, list[int]]] = {}  # With who was excluded when it was judged.
        self.count = self.fitted_on = 0

    def play(self, seed: int) -> list[Replayed]:
        for item, turn in offers(self.items, self.judge.kind.many_answers, seed):
            if self.wants(item, turn[0]):
                self.take(item, turn)
        if self.learns and self.count > self.fitted_on:
            self.refit()
        return [
            Replayed(self.judge(self.evidence(item)), len(taken), sum(d.seconds or 0 for d in taken), taken)
            for item, taken in enumerate(self.taken)
        ]

    def wants(self, item: int, offer: Decision) -> bool:
        """Looks at the player, the mode and the interpretation to be validated, never at the answer."""
        if offer.player in self.excluded:
            return False
        for earlier in self.taken[item]:
            if earlier.player == offer.player and (
                self.learns or not offer.validation or earlier.answer == offer.answer
            ):
                return False
        need = self.need(item)
        if offer.validation:
            return offer.answer in need.validations or offer.answer in need.second_best
        return need.annotations > 0 or None in need.second_best

    def need(self, item: int) -> Need:
        excluded = [each.player for each in self.taken[item] if each.player in self.excluded]
        known = self.needs.get(item)
        if known is None or known[1] != excluded:
            known = self.needs[item] = self.judge(self.evidence(item)).need, excluded
        return known[0]

    def take(self, item: int, turn: list[Decision]) -> None:
        for each in turn:
            self.count += 1
            # Only the gate excludes, and the model's clock is the order of the offers.
            self.taken[item].append(each._replace(excluded=False, at=self.count))
        self.needs.pop(item, None)
        if self.gate:
            self.gate.observe(item, Evidence(self.taken[item], self.items[item].prior))
        if self.learns and refit_due(self.fitted_on, self.count):
            self.refit()

    def evidence(self, item: int) -> Evidence:
        decisions = self.taken[item]
        if excluded := self.excluded:
            decisions = [d._replace(excluded=True) if d.player in excluded else d for d in decisions]
        return Evidence(decisions, self.items[item].prior)

    def refit(self) -> None:
        judge = self.judge
        played = (self.evidence(item) for item, taken in enumerate(self.taken) if taken)
        self.judge = replace(judge, parameters=fit(played, judge.policy, judge.kind, judge.labels))
        self.fitted_on = self.count
        self.needs.clear()
