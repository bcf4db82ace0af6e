import json
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.kinds import KINDS
from benchmarks.paper_table import game_items
from tests.validation.published import RECOMPUTED
from validation.evaluation import GoldItem, evaluate, tables
from validation.evaluation.rules import Rule
from validation.evidence import Decision, Evidence
from validation.policy import Scoring

ANAPHORA, CHOICE, TAGGING = KINDS["anaphora"], KINDS["choice"], KINDS["tagging"]


def item(answers, gold=(), extra=(), **fields):
    decisions = [Decision(player, answer) for player, answer in enumerate(answers)]
    return GoldItem(Evidence([*decisions, *extra]), gold, **fields)


def by_rule(items, kind):
    return {each.rule: each for each in evaluate(items, kind).rules}


def test_g1_gives_the_recomputed_table(data):
    result = evaluate(game_items((data / "phrase-detectives/game").glob("grimm*.xml")), ANAPHORA)
    assert (result.items, len(result.spammers)) == (1844, 10)
    assert {each.rule: (round(each.agreement, 1), round(each.cost, 2)) for each in result.rules} == RECOMPUTED
    upvotes = result.rules[3]
    assert (upvotes.speed_mean, upvotes.speed_median, upvotes.speed_sd) == pytest.approx(
        (130.6, 86, 300.3), abs=0.1
    )
    assert result.until_gold.mean + 2 * result.until_gold.sd == pytest.approx(5.4, abs=0.1)


def test_g2_gives_the_papers_table_1_and_its_expert_agreement(data):
    result = evaluate(game_items((data / "phrase-detectives/game").glob("aesop*.xml")), ANAPHORA)
    table = {
        name: (r.items, round(r.agreement, 1), round(r.kappa, 2)) for name, r in result.by_expert.items()
    }
    assert table == {"e2": (63, 96.8, 0.96), "e18": (58, 93.1, 0.92)}
    (pair,) = result.expert_pairs
    assert (pair.items, pair.agreement, pair.kappa) == (
        57,
        pytest.approx(89.4, abs=0.1),
        pytest.approx(0.88, abs=0.005),
    )


def test_a_three_way_tie_with_the_gold_earns_a_third():
    result = by_rule([item("abc", ["b"])], CHOICE)["A8"]
    assert (result.agreement, result.noise) == (pytest.approx(100 / 3), 2)


def test_ignored_disagreements_are_work_but_not_cost():
    votes = [Decision(7, "a", True, False), Decision(8, "a", True, False), Decision(9, "b", True, True)]
    results = by_rule([item("aaab", ["b"], votes)], CHOICE)
    assert (results["A6+Va"].agreement, results["A6+Va"].cost, results["A6+Va"].work) == (0, 5, 7)
    assert (results["A8+Va-Vd"].agreement, results["A8+Va-Vd"].cost) == (100, 7)


def test_an_answer_given_after_disagreeing_is_work_that_no_rule_counts():
    result = evaluate([item("a", ["b"], [Decision(5, "b", prompted=True)])], CHOICE)
    assert ({each.cost for each in result.rules}, result.work.decisions) == ({1}, 2)


def test_a_dominant_label_drops_nobody_but_an_excluded_player():
    spam = [Decision(9, "rare", excluded=True)]
    result = evaluate([item("aa", ["a"], spam) for _ in range(40)], CHOICE)
    assert (result.spammers, result.rules[-1].cost, result.rules[-1].agreement) == ({9}, 2, 100)


def test_items_without_gold_count_toward_the_spam_profile():
    scored = item(["DN", "DN"], ["DN"])
    assert evaluate([scored, item(["DN", "DO(ne1)"])], ANAPHORA).spammers == {0}


def test_each_reviewed_tag_is_scored_by_whether_the_crowd_accepts_it():
    tags = item(["dog", "dog", "cat", "lol", "unreviewed"], ["dog", "cat"], rejected=["lol"])
    result = evaluate([tags], TAGGING)
    assert (result.rules[0].agreement, result.rules[0].noise) == (pytest.approx(200 / 3), 1)
    assert [size.agreement for size in result.crowd_sizes[:2]] == pytest.approx([100 / 3, 200 / 3])


@pytest.mark.parametrize("items", [[], [item("ab")], [item("aa", ["a"])], [item("", ["a"])]])
def test_no_gold_one_class_or_no_answers_give_no_nan(items):
    result = evaluate(items, CHOICE)
    json.dumps(asdict(result), allow_nan=False, default=list)
    assert all(table.rows or table.note for table in tables(result))
    assert "nan" not in "".join(map(str, tables(result)))


@given(st.lists(st.text("abc", max_size=10), min_size=1, max_size=8))
def test_agreement_by_crowd_size_is_that_of_the_rule_with_so_many_annotations(rows):
    rules = [Rule(n, Scoring.ANNOTATIONS) for n in range(1, 9)]
    result = evaluate([item(answers, ["a"]) for answers in rows], CHOICE, rules)
    for size in result.crowd_sizes:
        assert size.agreement == pytest.approx(result.rules[size.annotators - 1].agreement)
        assert size.items == sum(len(answers) >= size.annotators for answers in rows)
