from dataclasses import replace
from math import log2

import numpy as np
import pytest

from benchmarks.simulated import honest, label_tasks, played
from tests.validation.crowds import ADAPTIVE, ANAPHORA, CHOICE, EVEN, LABELS, answered, vote
from validation.adaptive import annotation_bits, validation_bits
from validation.evidence import NO_PRIOR, Decision, Evidence, Need, State
from validation.judge import Judge
from validation.reliability import fit
from validation.reliability.parameters import unfitted
from validation.reliability.posterior import believe

UNFITTED = Judge(ADAPTIVE, CHOICE, LABELS)


@pytest.fixture(scope="module")
def judge():
    """Player 0 is nearly always right, and the others mostly."""
    items = played(label_tasks(900, EVEN), [honest(1.0), *[honest(0.85)] * 7], 6)
    return replace(UNFITTED, parameters=fit(items, ADAPTIVE, CHOICE, LABELS))


def wanting(confidence, judge):
    return replace(judge, policy=replace(judge.policy, confidence=confidence))


def test_an_unanswered_item_asks_for_one_annotation():
    outcome = UNFITTED(Evidence([]))
    assert (outcome.state, outcome.need) == (State.UNANSWERED, Need(annotations=1))


def test_the_probability_is_bayes_rule_worked_by_hand():
    judge = replace(UNFITTED, parameters=replace(unfitted(LABELS), discount=0.0))
    right, wrong = 0.75, 0.25 / 3
    a, b, unproposed = right**2 * wrong * 0.3, right * wrong**2 * 0.7, wrong**3 * 0.7
    tallies = judge(Evidence([*answered("A", "A", "B").decisions, vote(3, "B")])).tallies
    unproposed *= 0.3 / 0.7
    assert tallies["A"].probability == pytest.approx(a / (a + b + 2 * unproposed))


def test_some_probability_is_kept_for_an_answer_that_nobody_has_given():
    tallies = Judge(ADAPTIVE, ANAPHORA)(answered("DO(ne1)", "DO(ne2)", "DO(ne3)")).tallies
    assert 0.5 < sum(each.probability for each in tallies.values()) < 0.95


def test_a_proven_player_closes_an_item_alone_and_others_need_a_second(judge):
    assert wanting(0.95, judge)(answered("A")).state == State.CLOSED
    assert wanting(0.95, judge)(answered("A", players=[1])).need == Need(annotations=1)
    assert wanting(0.95, judge)(answered("A", "A", players=[1, 2])).state == State.CLOSED


def test_a_stranger_never_closes_an_item_alone_however_low_the_dial(judge):
    outcome = wanting(0.5, judge)(answered("A", players=[99], rating=100))
    assert outcome.confidence > 0.5
    assert outcome.state == State.PROVISIONAL


@pytest.mark.parametrize("ratings", [(90, 55), (55, 90)])
def test_one_vote_against_one_goes_to_the_better_rating(ratings, judge):
    item = Evidence([Decision(50, "A", rating=ratings[0]), Decision(51, "B", rating=ratings[1])])
    assert UNFITTED(item).answers == judge(item).answers == ("AB"[ratings.index(90)],)


def test_a_true_tie_stays_a_tie():
    outcome = UNFITTED(answered("B", "A"))
    assert (outcome.state, outcome.answers, outcome.need) == (
        State.AMBIGUOUS,
        ("A", "B"),
        Need(annotations=1),
    )


def test_after_six_annotations_it_validates_and_then_gives_up_to_the_experts():
    decisions = list(answered(*"AAABBC").decisions)
    while need := UNFITTED(Evidence(decisions)).need:
        [(answer, count)] = need.validations.items()
        assert (need.annotations, count) == (0, 1)
        votes = sum(each.validation and each.answer == answer for each in decisions)
        decisions.append(vote(len(decisions), answer, votes % 2 == 0))
    outcome = UNFITTED(Evidence(decisions))
    assert 6 < len(decisions) <= 6 + 3 * ADAPTIVE.validations
    assert outcome.state == State.UNCERTAIN


def test_the_more_doubtful_item_is_reviewed_first():
    judge = replace(UNFITTED, policy=replace(ADAPTIVE, validations=0))
    close, clear = judge(answered(*"AAABBC")), judge(answered(*"AAAABC"))
    assert close.state == clear.state == State.UNCERTAIN
    assert close.priority > clear.priority > 0


def test_it_asks_for_validations_where_they_tell_more_than_annotations():
    start = unfitted(LABELS)
    crowd = start.crowd._replace(votes=np.array([[[0.98, 0.02], [0.02, 0.98]]]))
    keen = replace(UNFITTED, parameters=replace(start, crowd=crowd))
    assert keen(answered("A", "A", "B")).need.validations
    assert UNFITTED(answered("A", "A", "B")).need == Need(annotations=1)


def test_what_a_decision_tells_is_its_mutual_information():
    belief = believe(answered("A", "B").decisions, NO_PRIOR, CHOICE, unfitted(("A", "B")))
    for bits, p in ((annotation_bits(belief), 0.75), (validation_bits(belief, "A"), 0.7)):
        assert bits == pytest.approx(1 + p * log2(p) + (1 - p) * log2(1 - p))


def test_a_refit_reopens_only_what_has_clearly_fallen(judge):
    old, new = answered("A", "A", players=[1, 2], at=5), answered("A", "A", players=[1, 2], at=1e9)
    doubt = 1 - judge(old).confidence
    slightly, clearly = wanting(1 - doubt / 1.1, judge), wanting(1 - doubt / 2, judge)
    assert slightly(old).state == State.CLOSED
    assert slightly(new).state == clearly(old).state == State.PROVISIONAL


def test_a_prompted_answer_is_heard_but_is_not_one_of_the_quota(judge):
    objection = [vote(0, "B", False), Decision(0, "C", prompted=True)]
    outcome = judge(Evidence([Decision(1, "B"), *objection]))
    assert (outcome.answers, outcome.tallies["C"].annotations, outcome.decisions) == (("C",), 0, 2)


def test_a_label_that_the_fit_never_saw_is_judged_with_care(judge):
    outcome = judge(answered("new", "new", "A"))
    assert (outcome.answers, outcome.state) == (("new",), State.PROVISIONAL)
    assert Judge(ADAPTIVE, CHOICE, ())(answered("only")).confidence < 0.8
