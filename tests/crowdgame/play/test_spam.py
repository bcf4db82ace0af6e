"""Spam profiles in live play, with the worker running between answers."""

import random
import re

import pytest

from crowdgame.work.pending import catch_up
from tests.projects import Bot, anaphora_project, choice_project, load, rows
from validation.models import Result

pytestmark = pytest.mark.django_db

STORY = "Ann met Bo and she thanked him. " * 12


def watched(project, choose):
    def play(task):
        catch_up(project.pk)
        return choose(task)

    return play


def careful(task):
    number = int(task["item"]["markable"].removeprefix("ne"))
    return "DN" if number <= 2 else f"DO(ne{number - 2})"


@pytest.mark.parametrize("earlier_players", [0, 2])
def test_a_player_who_always_says_dn_is_stopped_within_twenty_answers(earlier_players):
    project = anaphora_project(STORY)
    for _ in range(earlier_players):
        Bot(project).play(careful, limit=25)
    spammer = Bot(project)
    assert len(spammer.play(watched(project, lambda task: "DN"))) <= 20
    assert "are DN" in spammer.player.suspicion
    catch_up(project.pk)
    assert max(Result.objects.values_list("decisions", flat=True)) == earlier_players


def test_a_careful_player_who_says_dn_for_15_of_16_markables_as_the_others_do_is_spared():
    project = anaphora_project(" and ".join(f"Name{letter}" for letter in "abcdefghijklmno") + " saw him.")
    bots = [Bot(project) for _ in range(4)]
    for bot in bots:
        assert (
            len(bot.play(watched(project, lambda task: "DO(ne1)" if task["item"]["text"] == "him" else "DN")))
            == 16
        )
    catch_up(project.pk)
    assert [bot.player.suspicion for bot in bots] == [""] * 4


def test_the_baseline_preset_records_a_suspicion_but_excludes_nobody():
    project = anaphora_project(STORY, policy="baseline")
    spammer = Bot(project)
    assert len(spammer.play(watched(project, lambda task: "DN"), limit=25)) == 25
    assert (bool(spammer.player.suspicion), spammer.player.excluded) == (True, False)


@pytest.mark.parametrize("policy", ["six", "adaptive"])
@pytest.mark.parametrize("knows_the_training", [False, True])
def test_a_ring_of_guests_who_agree_on_wrong_answers_settles_no_item(policy, knows_the_training):
    def right(number):
        return "ABC"[number % 3]

    def label(task, shift):
        return right(int(re.sub(r"\D", "", task["item"]["text"])) + shift)

    def collude(task):
        if task["mode"] == "validate":
            return {"agree": task["interpretation"] == label(task, 1)}
        return label(task, 0 if task["training"] and knows_the_training else 1)

    random.seed(0)
    project = choice_project(60, policy=policy, training_size=4)
    load(project, rows(6, "lesson", right), "training")
    load(project, rows(12, "check", right), "control")
    ring = [Bot(project) for _ in range(7)]
    for _ in range(15):
        for member in ring:
            member.play(collude, limit=4)
        catch_up(project.pk)
    assert [member.player.excluded for member in ring] == [knows_the_training] * 7
    assert not Result.objects.filter(decisions__gt=0).exists()
