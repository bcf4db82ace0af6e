"""Real threads, each with its own connection, on whichever database the suite runs."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from annotation.models import Annotation, Task
from crowdgame.play import loop
from crowdgame.work.pending import catch_up
from tests.projects import Bot, anaphora_project, choice_project, result
from tests.snapshots import rebuilt, snapshot
from validation.models import Result, Validation

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(calls):
    start = threading.Barrier(len(calls))

    def run(call):
        try:
            start.wait()
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_forty_players_on_the_only_item_give_exactly_six_annotations():
    project = choice_project(1)
    bots = [Bot(project) for _ in range(40)]
    at_once([lambda bot=bot: bot.play(lambda task: "A") for bot in bots])
    assert (Task.objects.count(), Annotation.objects.count(), result(project).decisions) == (6, 6, 6)


def test_eight_tabs_of_one_player_share_one_task():
    bot = Bot(choice_project(10))
    offers = at_once([lambda: loop.next_task(bot.id)] * 8)
    assert len({offer["task"]["id"] for offer in offers}) == Task.objects.count() == 1


def test_the_same_answer_posted_many_times_at_once_is_one_row_and_one_award():
    project = choice_project(2)
    Bot(project).send(answer="A")
    bot = Bot(project)
    task = bot.next()["id"]
    replies = at_once([lambda: loop.answer(bot.id, task, {"answer": "A"})] * 8)
    catch_up(project.pk)
    assert all(reply == replies[0] for reply in replies)
    assert (bot.player.annotation_set.count(), replies[0]["points"], bot.player.standing.points) == (1, 2, 2)


@pytest.mark.parametrize(
    "make", [lambda: choice_project(15, profiling=False), lambda: anaphora_project(profiling=False)]
)
def test_a_crowd_and_two_workers_at_once_keep_every_quota_and_equal_a_rebuild(make):
    project = make()
    answers = ("A", "B") if project.labels else ("DN", "NR")
    bots = [Bot(project) for _ in range(12)]

    def play(bot):
        dice = random.Random(bot.id)
        bot.play(
            lambda task: (
                dice.choice(answers) if task["mode"] == "annotate" else {"agree": dice.random() < 0.5}
            )
        )

    def work():
        for _ in range(10):
            catch_up(project.pk, seconds=0)

    at_once([*(lambda bot=bot: play(bot) for bot in bots), work, work])
    for bot in bots * 2:
        play(bot)
    catch_up(project.pk)
    assert set(Counter(Annotation.objects.values_list("item", flat=True)).values()) == {6}
    assert set(Counter(Validation.objects.values_list("interpretation", flat=True)).values()) == {4}
    assert not Result.objects.filter(wanted__gt=0).exists()
    assert snapshot(project) == rebuilt(project)
