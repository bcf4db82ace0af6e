import random
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.kinds.base import Cue, Prior
from benchmarks.simulated import Task, clicker, constant, honest, label_tasks, played
from tests.conftest import ROOT
from tests.validation.crowds import ADAPTIVE, ANAPHORA, CHOICE, EVEN, LABELS, answered, share_right, vote
from validation.evidence import Decision, Evidence, State
from validation.judge import Judge
from validation.reliability import Parameters, fit, refit_due
from validation.reliability.em import expectation_maximisation
from validation.reliability.observations import observe

ACCURACIES = (0.95, 0.9, 0.8, 0.7, 0.6, 0.5)


@pytest.fixture(scope="module")
def items():
    return played(label_tasks(600, EVEN), [honest(each) for each in ACCURACIES], 5)


def judge_of(items, kind=CHOICE, labels=LABELS):
    return Judge(ADAPTIVE, kind, labels, fit(items, ADAPTIVE, kind, labels))


def test_it_recovers_each_players_accuracy_from_a_stream(items):
    parameters = fit(iter(items), ADAPTIVE, CHOICE, LABELS)
    assert [parameters.reliability(n) for n in range(6)] == pytest.approx(ACCURACIES, abs=0.05)
    assert parameters.reliability(99) is None


def test_it_learns_a_player_per_class():
    def never_says_b(task, rng):
        return "A" if task.truth == "B" else task.truth

    judge = judge_of(played(label_tasks(400, EVEN), [never_says_b, *[honest(0.85)] * 4], 5))
    assert judge(answered("A")).confidence < 0.6
    assert judge(answered("C")).confidence > 0.9


def test_it_learns_whose_validations_to_trust():
    tasks, rng = label_tasks(300, EVEN), random.Random(1)
    items = played(tasks, [honest(0.8)] * 3, 3)
    for task, item in zip(tasks, items, strict=True):
        shown = rng.choice(item.decisions).answer
        item.decisions.extend([vote(10, shown, shown == task.truth), vote(11, shown, True)])
    judge, split = judge_of(items), answered("A", "B").decisions

    def belief(*votes):
        return judge(Evidence([*split, *votes])).tallies["A"].probability

    assert belief(vote(10, "A")) > belief() + 0.2
    assert belief(vote(10, "A", False)) < belief() - 0.2
    assert belief(vote(11, "A")) == pytest.approx(belief(), abs=0.05)


def test_training_results_decide_between_players_whom_nothing_else_separates():
    items = [answered("A", "B"), answered("B", "A")]
    for better, counts in enumerate(({0: (19, 20), 1: (10, 20)}, {0: (10, 20), 1: (19, 20)})):
        judge = Judge(ADAPTIVE, CHOICE, LABELS, fit(items, ADAPTIVE, CHOICE, LABELS, counts))
        assert judge(items[0]).answers == ("AB"[better],)


def test_a_prolific_spammer_who_answers_first_captures_nothing():
    tasks = label_tasks(1000, EVEN)
    everything = played(tasks, [constant("A"), *[honest(0.85)] * 4], 4, ahead=True)
    alone = [Evidence(item.decisions[:1]) for item in everything]
    assert judge_of(alone)(alone[0]).state == State.PROVISIONAL

    judge = judge_of(everything[:100] + alone[100:])
    assert judge(alone[500]).confidence < 0.5
    assert share_right(map(judge, everything[:100]), tasks[:100]) > 0.88


def test_copies_of_one_bad_player_do_not_outvote_the_crowd():
    def copy(task, rng):
        return honest(0.65)(task, random.Random(task.prior.group))

    tasks = [task._replace(prior=Prior(str(n))) for n, task in enumerate(label_tasks(800, {"A": 1, "B": 1}))]
    items = played(tasks, [copy] * 4 + [honest(0.75)] * 7, 11)
    assert share_right(map(judge_of(items, labels="AB"), items), tasks) > 0.8


def test_confidence_is_discounted_where_items_mislead_several_players_at_once(items):
    def misled(task, rng):
        return clicker(task, rng) if task.prior.group else task.truth

    tasks = [
        task._replace(prior=Prior("hard" * (n % 3 == 0))) for n, task in enumerate(label_tasks(600, EVEN))
    ]
    hard = [Evidence(item.decisions) for item in played(tasks, [misled] * 6, 5)]
    assert judge_of(items).parameters.discount < 0.1
    assert judge_of(hard).parameters.discount > 0.25


def test_the_crowd_corrects_a_kinds_priors():
    def cue(answer):
        return Cue(0.0, (answer,))

    wrong = Prior("name", {"DN": 0.2, "DO": 0.7, "PR": 0.05, "NR": 0.05}, cue)
    options = ["DN", "DO(near)", "DO(far)"]
    tasks = [Task("DO(near)" if n % 8 == 0 else "DN", options, wrong) for n in range(800)]
    before, after = Judge(ADAPTIVE, ANAPHORA), judge_of(played(tasks, [honest(0.8)] * 6, 4), ANAPHORA, ())
    strangers = (20, 21)
    new_or_far = answered("DN", "DO(far)", prior=wrong, players=strangers)
    near_or_far = answered("DO(far)", "DO(near)", prior=wrong, players=strangers)
    assert (before(new_or_far).answers, after(new_or_far).answers) == (("DO(far)",), ("DN",))
    assert (before(near_or_far).state, after(near_or_far).answers) == (State.AMBIGUOUS, ("DO(near)",))


def test_hundreds_of_labels_keep_the_parameters_small():
    shares = {f"label {n}": 1 for n in range(300)}
    tasks = label_tasks(500, shares)
    items = played(tasks, [honest(0.8)] * 6, 4)
    judge = judge_of(items, labels=list(shares))
    assert share_right(map(judge, items), tasks) > 0.95
    assert len(judge.parameters.to_bytes()) < 50_000
    stored = replace(judge, parameters=Parameters.from_bytes(judge.parameters.to_bytes()))
    assert list(map(stored, items[:20])) == list(map(judge, items[:20]))


def test_filtered_decisions_teach_nothing():
    items = [Evidence([Decision(0, "A"), Decision(1, "A", excluded=True), Decision(2, "A", seconds=0.1)])]
    assert list(fit(items, ADAPTIVE, CHOICE, LABELS).players) == [0]


@pytest.mark.parametrize("items", [[], [Evidence([])], [Evidence([vote(1, "A")])]])
def test_a_fit_on_nothing_judges_like_no_fit(items):
    stored = Parameters.from_bytes(fit(items, ADAPTIVE, CHOICE, LABELS).to_bytes())
    item = answered("A", "A", "B")
    assert Judge(ADAPTIVE, CHOICE, LABELS, stored)(item) == Judge(ADAPTIVE, CHOICE, LABELS)(item)


answers = st.sampled_from(["DN", "NR", "DO(ne1)", "DO(ne2)", "PR(ne1)"])
decisions = st.tuples(st.integers(0, 5), answers, st.booleans(), st.booleans(), st.integers(0, 4)).map(
    lambda each: Decision(*each[:4], prompted=not each[2] and not each[4])
)
priors = st.sampled_from(
    [Prior(), Prior("it", {"DN": 0.1, "DO": 0.9}, lambda answer: Cue(0.5, (answer,)), ("x",), "pronoun")]
)


@given(st.lists(st.builds(Evidence, st.lists(decisions, max_size=8), priors), min_size=1, max_size=12))
def test_one_item_under_stored_parameters_gets_the_probabilities_of_the_whole_fit(items):
    policy = replace(ADAPTIVE, validations=8)
    seen = observe(items, policy, ANAPHORA, ())
    if not seen.players:
        return
    parameters, expected = expectation_maximisation(seen, {})
    judge = Judge(policy, ANAPHORA, (), Parameters.from_bytes(parameters.to_bytes()))
    tallies = [judge(item).tallies.values() for item in items]
    assert sorted(each.probability for own in tallies for each in own) == pytest.approx(sorted(expected))
    assert all(sum(each.probability for each in own) <= 1 + 1e-9 for own in tallies)


def test_all_refits_together_cost_a_constant_times_the_last():
    fits = [0]
    for now in range(0, 1_000_000, 10):
        if refit_due(fits[-1], now):
            fits.append(now)
    assert fits[1] <= 50
    assert 800_000 < fits[-1] < sum(fits) < 7_000_000


def test_judging_loads_no_scipy():
    code = "import sys, validation.judge, validation.reliability; sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
