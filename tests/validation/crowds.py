"""Short ways to write the evidence of a test."""

from annotation.kinds import KINDS
from validation.evidence import NO_PRIOR, Decision, Evidence
from validation.policy import PRESETS

ANAPHORA, CHOICE, TAGGING = KINDS["anaphora"], KINDS["choice"], KINDS["tagging"]
ADAPTIVE = PRESETS["adaptive"]
LABELS = ("A", "B", "C", "D")
EVEN = dict.fromkeys(LABELS, 1)


def answered(*answers, prior=NO_PRIOR, players=None, **fields):
    """One annotation each, from players 0, 1, 2... unless they are named."""
    players = players or range(len(answers))
    return Evidence(
        [Decision(who, answer, **fields) for who, answer in zip(players, answers, strict=True)], prior
    )


def vote(player, answer, agree=True, **fields):
    return Decision(player, answer, validation=True, agree=agree, **fields)


def share_right(outcomes, tasks):
    right = [outcome.answers == (task.truth,) for outcome, task in zip(outcomes, tasks, strict=True)]
    return sum(right) / len(right)
