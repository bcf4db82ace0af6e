from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.simulated import honest, label_tasks, played
from tests.validation.crowds import ADAPTIVE, CHOICE, EVEN, LABELS, TAGGING, answered, vote
from validation.evidence import Decision, Evidence, State
from validation.policy import PRESETS, Policy
from validation.replay import replay

SIX = PRESETS["six"]


def timed(*decisions):
    return Evidence([each._replace(at=at) for at, each in enumerate(decisions)])


def taken(item, policy=SIX, kind=CHOICE, **options):
    [result] = replay([item], policy, kind, LABELS, **options)
    return [(each.player, each.answer) for each in result.taken]


def test_six_takes_the_six_earliest_and_sums_their_seconds():
    item = Evidence([Decision(n, "A", seconds=n + 1, at=-n) for n in range(8)])
    [result] = replay([item], SIX, CHOICE, LABELS)
    assert (result.decisions, result.seconds, result.outcome.state) == (
        6,
        3 + 4 + 5 + 6 + 7 + 8,
        State.CLOSED,
    )


def test_a_filtered_decision_is_cost_and_its_player_gets_no_second_try():
    item = timed(Decision(0, "A", seconds=0), Decision(0, "B", seconds=5), Decision(1, "A"))
    [result] = replay([item], SIX, CHOICE, LABELS)
    assert (result.decisions, result.outcome.decisions) == (2, 1)


def test_a_fixed_preset_validates_only_seen_answers_after_annotation_and_never_a_players_own():
    early, late = vote(5, "A"), [vote(0, "A"), vote(6, "C"), vote(1, "A"), vote(1, "A"), vote(7, "B")]
    item = timed(Decision(0, "A"), early, Decision(1, "B"), Decision(2, "C"), *late)
    assert taken(item, Policy(quota=2)) == [(0, "A"), (1, "B"), (1, "A"), (7, "B")]


def test_an_adaptive_item_hears_each_player_once():
    item = timed(
        Decision(0, "A"), Decision(1, "B"), vote(0, "B"), vote(2, "B"), Decision(2, "A"), vote(2, "A")
    )
    assert taken(item, ADAPTIVE) == [(0, "A"), (1, "B"), (2, "B")]


def test_a_prompted_answer_comes_with_its_disagreement_or_not_at_all():
    objection = [vote(2, "A", False), Decision(2, "C", prompted=True)]
    assert taken(timed(Decision(0, "A"), Decision(1, "B"), *objection), Policy(quota=2))[-1] == (2, "C")
    assert len(taken(timed(Decision(0, "A"), Decision(1, "A"), *objection), Policy(quota=2))) == 2


def test_a_turn_of_tags_is_taken_whole_and_the_quota_counts_players():
    item = timed(*(Decision(who, tag, turn=who) for who in range(3) for tag in ("cat", "mat")))
    assert taken(item, Policy(quota=2), TAGGING) == [(0, "cat"), (0, "mat"), (1, "cat"), (1, "mat")]


def test_only_the_gate_excludes_and_its_verdict_reopens_an_item():
    class DropsZeroOnceOneHasPlayed:
        def __init__(self):
            self.excluded = set()

        def observe(self, item, evidence):
            self.excluded |= {0 for each in evidence.decisions if each.player == 1}

    first = Evidence([Decision(0, "A", at=1, excluded=True), Decision(2, "B", at=4)])
    second = Evidence([Decision(1, "A", at=2)])
    third = Evidence([Decision(0, "A", at=3)])
    for gate, expected in ((None, [1, 1, 1]), (DropsZeroOnceOneHasPlayed(), [2, 1, 0])):
        results = replay([first, second, third], Policy(quota=1), CHOICE, LABELS, gate)
        assert [each.decisions for each in results] == expected
        assert results[0].outcome.answers == (("B",) if gate else ("A",))


def test_decisions_with_no_time_come_in_a_seeded_order():
    item = answered(*"AB" * 10)
    assert taken(item, seed=1) == taken(item, seed=1) != taken(item, seed=2)


@pytest.mark.parametrize("policy", [SIX, ADAPTIVE])
def test_what_was_declined_and_what_comes_later_change_nothing(policy):
    items = played(label_tasks(60, EVEN), [honest(0.85)] * 8, 8)
    results = replay(items, policy, CHOICE, LABELS)
    scrambled = []
    for item, result in zip(items, results, strict=True):
        heard = {each.player for each in result.taken}
        scrambled.append(
            Evidence([d if d.player in heard else d._replace(answer="D") for d in item.decisions])
        )
    assert replay(scrambled, policy, CHOICE, LABELS) == results
    assert [r.taken for r in replay(items[:30], policy, CHOICE, LABELS)] == [r.taken for r in results[:30]]


fields = st.tuples(st.integers(0, 9), st.sampled_from(LABELS), st.booleans(), st.booleans())
decisions = fields.map(lambda each: Decision(*each))


@given(st.lists(decisions, max_size=30), st.sampled_from(list(PRESETS.values())), st.integers(1, 6))
def test_no_preset_breaks_the_rules(recorded, preset, quota):
    [result] = replay([timed(*recorded)], replace(preset, quota=quota), CHOICE, LABELS)
    annotators = [each.player for each in result.taken if not each.validation]
    assert len(annotators) == len(set(annotators)) <= quota
    for n, each in enumerate(result.taken):
        if each.validation:
            proposers = [d.player for d in result.taken[:n] if not d.validation and d.answer == each.answer]
            assert proposers
            assert each.player not in proposers
    assert result.outcome.decisions == result.decisions
