import time
from datetime import UTC, datetime, timedelta

import krippendorff
import pytest

from crowdgame.formats.records import DecisionRecord, DocumentRecord, ItemRecord, ReviewRecord
from crowdgame.work import tasks
from crowdgame.work.pending import catch_up
from tests.crowdgame.admin.desk import Desk
from tests.projects import Bot, crowd, load, new_project, rows


def voted(key, answers, gold=None, at=None):
    decisions = [DecisionRecord(f"w{n}", answer, seconds=2, at=at) for n, answer in enumerate(answers)]
    reviews = [ReviewRecord("model", gold)] if gold else []
    return DocumentRecord(key, text=key, items=[ItemRecord(key, decisions=decisions, reviews=reviews)])


def test_the_measures_equal_sums_worked_by_hand():
    answers = {"right": "AAAB", "wrong": "BBBA", "tie": "AABB", "ungraded": "CCCC"}
    documents = [voted(key, given, "A" if key != "ungraded" else None) for key, given in answers.items()]
    desk = Desk(new_project("choice", [*documents, voted("begun", "A"), *rows(3)], quota=4, scoring="A"))
    load(desk.project, rows(2, "lesson", gold=lambda n: "A"), role="training")
    context = desk.get("dashboard").context
    done, measures = context["done"], context["measures"]
    assert (done.items, done.finished, done.waiting, done.untouched, done.disputed) == (8, 4, 1, 3, 3)
    assert (measures.quality, measures.noise, done.cost, measures.speed) == (100 * 1.5 / 3, 1, 4, 8)
    assert measures.agreement == pytest.approx(100 * (3 + 3 + 2 + 6) / 24)
    by_player = [[ord(given[n]) for given in answers.values()] for n in range(4)]
    assert measures.alpha == pytest.approx(krippendorff.alpha(by_player, level_of_measurement="nominal"))


def test_with_only_three_players_the_dashboard_asks_for_three_more(owner):
    for bot in [Bot(owner.project) for _ in range(3)]:
        bot.play(lambda task: "A")
    catch_up(owner.project.pk)
    page = owner.read("dashboard")
    assert "3 items are stalled" in page
    assert "it takes 3 more players" in page
    assert len(owner.get("items", view="stalled").context["rows"]) == 3
    Bot(owner.project).next()
    assert "are stalled" not in owner.read("dashboard")


def test_an_item_that_its_annotators_can_still_validate_is_not_stalled(owner):
    crowd(owner.project, *"AAABBB")
    catch_up(owner.project.pk)
    assert owner.get("dashboard").context["stalls"].items == []


def test_the_expected_finish_follows_the_recent_pace():
    start = datetime.now(UTC) - timedelta(hours=2)
    desk = Desk(
        new_project(
            "choice",
            [*(voted(f"done{n}", "AAAAAA", at=start) for n in range(4)), *rows(8)],
            labels=["A", "B"],
        )
    )
    context = desk.get("dashboard").context
    assert sum(bar.answers for bar in context["activity"].bars) == 24
    # Four items took two hours, and eight are left.
    assert context["finish"].timestamp() == pytest.approx(time.time() + 4 * 3600, abs=120)


def test_the_dashboard_follows_imports_and_hidden_items(owner):
    def figures():
        context = owner.get("dashboard").context
        return context["done"].items, sum(bar.answers for bar in context["activity"].bars)

    crowd(owner.project, "A")
    assert figures() == (3, 1)
    load(owner.project, [voted("old", "AB", at=datetime.now(UTC) - timedelta(hours=9))])
    assert figures() == (4, 3)
    owner.post("hide", owner.item().pk)
    assert figures() == (3, 3)


def test_the_dashboard_says_when_there_is_no_gate_and_no_worker(owner):
    page = owner.read("dashboard")
    assert "No training items, so no gate" in page
    assert "No worker is running" in page
    load(owner.project, rows(1, "lesson", gold=lambda n: "A"), role="training")
    tasks.sweep_quick()
    page = owner.read("dashboard")
    assert "no gate" not in page
    assert "No worker is running" not in page
