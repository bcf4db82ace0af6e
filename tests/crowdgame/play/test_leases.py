import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.models import Annotation
from crowdgame.play import loop
from tests.projects import (
    Bot,
    anaphora_project,
    choice_project,
    crowd,
    load,
    new_project,
    passage,
    result,
    rows,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def later(monkeypatch):
    """Move the clock forward."""

    def by(seconds):
        clock = time.time
        monkeypatch.setattr(time, "time", lambda: clock() + seconds)

    return by


def test_a_reload_or_second_tab_gets_the_task_already_held():
    bot = Bot(choice_project())
    assert bot.next() == bot.next()
    assert bot.player.tasks.count() == 1


def test_a_player_meets_each_item_once_and_then_hears_all_done():
    bot = Bot(choice_project(5))
    assert [task["item"]["text"] for task in bot.play(lambda task: "A")] == [f"row{n}" for n in range(5)]
    assert bot.next() is None
    assert bot.reply["reason"] == "done"
    assert bot.reply["message"].startswith("All done")


def test_an_abandoned_place_is_offered_again_once_its_lease_expires(later):
    project = choice_project(1, quota=1)
    leaver, waiter = Bot(project), Bot(project)
    assert leaver.next()
    assert waiter.next() is None
    later(301)
    assert waiter.next()["item"]["text"] == "row0"


def test_a_player_who_passed_a_full_item_is_brought_back_to_it(later):
    project = choice_project(4, quota=1)
    leaver, worker = Bot(project), Bot(project)
    leaver.next()
    assert len(worker.play(lambda task: "A")) == 3
    later(301)
    assert worker.next()["item"]["text"] == "row0"


def test_a_player_who_returns_late_keeps_their_task_while_it_has_room(later):
    project = choice_project(2, quota=1)
    bot = Bot(project)
    task = bot.next()
    later(301)
    assert bot.next() == task
    assert Bot(project).next()["item"]["text"] == "row1"


def test_a_player_who_returns_too_late_moves_on(later):
    project = choice_project(2, quota=1)
    bot = Bot(project)
    bot.next()
    later(301)
    assert Bot(project).next()["item"]["text"] == "row0"
    assert bot.next()["item"]["text"] == "row1"


@pytest.mark.parametrize(("others", "believed"), [((), ["B"]), (("A",), ["A"])])
def test_a_late_answer_is_kept_and_counts_only_if_there_is_room(later, others, believed):
    project = choice_project(1, quota=1)
    late = Bot(project)
    late.next()
    later(301)
    crowd(project, *others)
    late.send(answer="B")
    assert Annotation.objects.count() == len(others) + 1
    assert (result(project).answers, result(project).decisions) == (believed, 1)


def test_a_skip_frees_the_place_for_somebody_else():
    project = choice_project(1, quota=1)
    assert Bot(project).send(skip=True)["task"] is None
    assert Bot(project).next()


def test_markables_come_in_reading_order_one_text_at_a_time():
    project = new_project("anaphora", [passage("one", "Ann met Bo and Cy."), passage("two", "Di saw Ed.")])
    assert [task["item"]["text"] for task in Bot(project).play(lambda task: "DN")] == [
        "Ann",
        "Bo",
        "Cy",
        "Di",
        "Ed",
    ]


def test_a_reader_finishes_their_text_before_going_back_for_an_item_that_reopened(later):
    project = anaphora_project("Ann met Bo and Cy and Di.", quota=1, lease_seconds=100)
    Bot(project).next()
    later(60)
    reader = Bot(project)
    reader.next()
    later(60)
    assert [task["item"]["text"] for task in reader.play(lambda task: "DN")] == ["Bo", "Cy", "Di", "Ann"]


def test_items_imported_later_reach_a_player_who_had_finished():
    project = choice_project(1)
    bot = Bot(project)
    bot.play(lambda task: "A")
    load(project, rows(1, "late"))
    assert bot.next()["item"]["text"] == "late0"


def test_a_paused_project_keeps_the_answer_in_hand_and_gives_no_more():
    project = choice_project()
    bot = Bot(project)
    bot.next()
    project.state = "paused"
    project.save()
    assert bot.send(answer="A")["reason"] == "paused"
    assert Annotation.objects.count() == 1


def test_an_answer_takes_no_more_queries_after_many_than_after_few():
    bot = Bot(choice_project(60))

    def queries():
        with CaptureQueriesContext(connection) as captured:
            loop.answer(bot.id, bot.next()["id"], {"answer": "A"})
        return len(captured)

    bot.send(answer="A")
    early = queries()
    bot.play(lambda task: "A", limit=50)
    assert queries() == early < 40
