import random
from collections import Counter

import pytest

from annotation.kinds.base import Prior
from benchmarks.simulated import Task, clicker, constant, honest, label_tasks, played
from reputation.gate import ProfileGate
from reputation.profiles import item_counts, suspicion
from tests.validation.crowds import ADAPTIVE, ANAPHORA, CHOICE, EVEN, TAGGING, answered, vote
from validation.evidence import Decision, Evidence
from validation.policy import PRESETS
from validation.replay import replay

SIX = PRESETS["six"]
CROWD = [honest(each) for each in (0.9, 0.85, 0.8, 0.9, 0.85)]
ANSWERS = ["DN", "NR", "DO(ne1)", "DO(ne2)", "PR(ne1)"]
PRONOUN = Task("DO(ne1)", ANSWERS, Prior("pronoun", {"DN": 0.04, "DO": 0.94, "PR": 0.01, "NR": 0.01}))
NOUN = Task("DN", ANSWERS, Prior("noun", {"DN": 0.8, "DO": 0.18, "PR": 0.01, "NR": 0.01}))


def profiles(items, kind):
    totals = {}
    for item in items:
        for player, counts in item_counts(item, SIX, kind).items():
            totals.setdefault(player, Counter()).update(counts)
    return totals


def suspects(items, kind=CHOICE):
    return {player for player, counts in profiles(items, kind).items() if suspicion(counts, kind.spam)}


def gated(items, policy, kind, labels=()):
    """Who ends up excluded, and how many answers player 0 got in."""
    gate = ProfileGate(policy, kind)
    results = replay(items, policy, kind, labels, gate)
    return gate.excluded, sum(each.player == 0 for result in results for each in result.taken)


def test_counts_are_whole_numbers_that_ignore_exclusions_and_repeats():
    own = [Decision(0, "A", seconds=0.1, excluded=True), Decision(0, "B"), vote(0, "C", False, seconds=2)]
    counts = item_counts(
        Evidence([*own, *answered("C", "C", "A", players=[1, 2, 3]).decisions]), SIX, CHOICE
    )[0]
    expected = {"annotations": 1, "validations": 1, "timed": 2, "milliseconds": 2100, "too_fast": 1}
    assert counts.items() >= (expected | {"class:A": 1, "vote:disagree": 1}).items()
    assert all(type(n) is int for n in counts.values())


@pytest.mark.parametrize("policy", [SIX, ADAPTIVE])
def test_a_constant_label_is_stopped_within_twenty_answers(policy):
    items = played(label_tasks(60, EVEN), [constant("A"), *CROWD])
    excluded, answers = gated(items, policy, CHOICE, list(EVEN))
    assert excluded == {0}
    assert answers <= 20


@pytest.mark.parametrize("spammer", [constant("DN"), constant("NR"), clicker])
def test_a_spammer_ahead_of_everybody_is_stopped_within_twenty_answers(spammer):
    items = played([NOUN, PRONOUN] * 30, [spammer, *CROWD], ahead=True)
    excluded, answers = gated(items, SIX, ANAPHORA)
    assert excluded == {0}
    assert answers <= 20


def test_a_random_clicker_is_usually_stopped_after_about_twenty_answers():
    runs = [played(label_tasks(50, EVEN, seed), [clicker, *CROWD], seed=seed) for seed in range(9)]
    verdicts = [gated(items, SIX, CHOICE, list(EVEN)) for items in runs]
    assert all(excluded == {0} for excluded, _ in verdicts)
    assert sorted(answers for _, answers in verdicts)[4] <= 25


def test_a_validator_who_always_agrees_is_stopped_and_an_honest_one_is_not():
    items = [answered(*"AAAAB") for _ in range(20)]
    for n, item in enumerate(items):
        shown = "AB"[n % 2]
        item.decisions.extend([vote(10, shown), vote(11, shown, shown == "A")])
    assert suspects(items) & {10, 11} == {10}


def test_answering_faster_than_anyone_reads_is_spam_in_every_kind():
    items = [Evidence([Decision(0, "cat", seconds=0.1), Decision(1, "cat", seconds=3)])] * 15
    assert suspects(items, TAGGING) == suspects(items, CHOICE) == {0}


@pytest.mark.parametrize("players", [1, 2, 6])
def test_a_careful_player_who_says_dn_fifteen_times_in_sixteen_is_spared(players):
    assert not suspects(played([NOUN] * 15 + [PRONOUN], [honest(1)] * players, players), ANAPHORA)


@pytest.mark.parametrize("policy", [SIX, ADAPTIVE])
def test_honest_players_are_spared_where_one_label_dominates(policy):
    items = played(label_tasks(150, {"A": 95, "B": 5}), [honest(0.97)] * 4 + CROWD)
    assert gated(items, policy, CHOICE, "AB")[0] == set()


def test_adaptive_stopping_seldom_makes_a_weak_player_look_random():
    crowd = [honest(0.6), *[honest(0.95)] * 5]
    runs = [played(label_tasks(100, EVEN, seed), crowd, seed=seed) for seed in range(8)]
    assert sum(len(gated(items, ADAPTIVE, CHOICE, list(EVEN))[0]) for items in runs) <= 1


@pytest.mark.parametrize("behaviour", [constant("A"), clicker])
def test_a_crowd_that_all_answers_alike_or_all_at_random_flags_nobody(behaviour):
    items = played(label_tasks(100, EVEN), [behaviour] * 8)
    assert not any(suspects(items[:n]) for n in (20, 40, 100))


def test_spammers_who_agree_with_each_other_do_not_frame_an_honest_player():
    assert 0 not in suspects(played(label_tasks(80, EVEN), [honest(0.9), constant("A"), constant("A")], 3))


def test_the_gates_running_profiles_equal_a_recount():
    items = played(label_tasks(30, EVEN), [clicker, *CROWD])
    gate, steps = ProfileGate(SIX, CHOICE), list(range(30)) * 6
    random.Random(0).shuffle(steps)
    for n, item in enumerate(steps):
        gate.observe(item, Evidence(items[item].decisions[: steps[: n + 1].count(item)]))
    assert {player: Counter(counts) for player, counts in gate.profiles.items()} == profiles(items, CHOICE)


@pytest.mark.parametrize("seed", range(5))
def test_a_validator_who_votes_at_random_is_stopped_and_a_weak_one_is_not(seed):
    dice, items = random.Random(seed), [answered(*"AAAAAB") for _ in range(300)]
    for item in items:
        shown = dice.choice("AB")
        for player, accuracy in {10: 0.5, 11: 0.75, 12: 0.9, 13: 0.9}.items():
            item.decisions.append(vote(player, shown, (shown == "A") == (dice.random() < accuracy)))
    stopped = set().union(*(suspects(items[:n]) for n in (20, 40, 80, 150, 300)))
    assert stopped & {10, 11, 12, 13} == {10}
