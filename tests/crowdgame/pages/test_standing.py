import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.models import Interpretation, Moderation, Player, Task
from crowdgame.play import leaderboard
from crowdgame.play.history import PAGE, history
from crowdgame.play.score import streak_of
from crowdgame.work.pending import catch_up
from reputation.models import Standing
from tests.crowdgame.pages.visitors import Visitor
from tests.projects import (
    Bot,
    anaphora_project,
    choice_project,
    crowd,
    load,
    new_project,
    rows,
    tagging_project,
)
from validation.game import game_of

pytestmark = pytest.mark.django_db


def scorers(project, count):
    """Players called P0, P1, ..., who all agree on the first item."""
    bots = crowd(project, *"A" * count)
    for n, bot in enumerate(bots):
        Player.objects.filter(pk=bot.id).update(name=f"P{n}")
    catch_up(project.pk)
    return bots


def names(project, weekly=False, viewer=None):
    return sorted(row.name for row in leaderboard.board(game_of(project.pk), viewer, weekly))


def entries(visitor):
    catch_up(visitor.player.project_id)
    return visitor.get("/p/p/me/").context["entries"]


def test_points_from_later_agreement_are_announced_once_and_own_points_never():
    project = choice_project(1)
    crowd(project, "A")
    visitor = Visitor().join()
    assert visitor.send(answer="A")["points"] == 2
    assert visitor.post("/p/p/score/").json()["points"] == 2  # Before any worker has run.
    crowd(project, "A", "A", "B")
    catch_up(project.pk)
    assert "You earned 4 points while you were away." in visitor.text("/")
    looks = [visitor.post("/p/p/score/").json() for _ in range(2)]
    assert [(each["points"], each["unseen"]) for each in looks] == [(6, 4), (6, 0)]


def test_a_streak_counts_days_in_a_row_up_to_yesterday():
    bot = Bot(choice_project(4))
    for task, days_ago in zip(bot.play(lambda task: "A"), (1, 2, 2, 4), strict=True):
        Task.objects.filter(pk=task["id"]).update(served=time.time() - days_ago * 86_400)
    assert streak_of(bot.player) == (2, False)


def test_leaderboards_leave_out_who_opted_out_or_is_excluded_imported_or_on_trial():
    project = choice_project(1)
    bots = scorers(project, 6)
    changes = (
        {"listed": False},
        {"excluded": True},
        {"key": "imported"},
        {"trial": True},
        {"simulated": True},
    )
    for bot, change in zip(bots, changes, strict=False):
        Player.objects.filter(pk=bot.id).update(**change)
    assert names(project) == names(project, weekly=True) == ["P4", "P5"]
    assert Visitor().text("/p/p/leaders/").count(">simulated<") == 2


def test_last_weeks_points_count_only_for_all_time():
    project = choice_project(1)
    old, _ = scorers(project, 2)
    Standing.objects.filter(pk=old.id).update(week="2001-W01")
    assert (names(project), names(project, weekly=True)) == (["P0", "P1"], ["P1"])


def test_equal_points_share_a_place_and_a_player_below_the_leaders_sees_their_own(monkeypatch):
    monkeypatch.setattr(leaderboard, "LENGTH", 3)
    project = choice_project(1)
    bots = scorers(project, 5)
    for bot, points in zip(bots, (9, 9, 7, 5, 3), strict=True):
        Standing.objects.filter(pk=bot.id).update(points=points)
    board = leaderboard.board(game_of(project.pk), bots[4].player, weekly=False)
    assert [(row.place, row.own) for row in board] == [(1, False), (1, False), (3, False), (5, True)]


def test_a_blocked_or_reported_name_is_kept_from_others_even_after_renaming():
    project = choice_project(1)
    rude, reporter = Visitor().join(), Visitor().join()
    for visitor in (rude, reporter):
        visitor.send(answer="A")
    catch_up(project.pk)

    def seen_as(name):
        rude.post("/p/p/me/", {"name": name, "listed": "on"})
        return name in reporter.text("/p/p/leaders/")

    assert (seen_as("Big Wanker"), seen_as("Sly insult")) == (False, True)
    reporter.post("/p/p/leaders/report/", {"player": rude.id})
    assert (seen_as("Sly insult"), seen_as("Slyer insult")) == (False, False)
    Player.objects.filter(pk=rude.id).update(name_moderation=Moderation.CLEARED)
    assert (seen_as("Slyer insult"), seen_as("Big Wanker")) == (True, False)


def test_one_player_cannot_report_a_whole_leaderboard():
    project = choice_project(1, quota=7)
    bots, visitor = scorers(project, 7), Visitor().join()
    statuses = [visitor.post("/p/p/leaders/report/", {"player": bot.id}).status_code for bot in bots]
    assert statuses == [302] * 5 + [429] * 2


def test_history_shows_the_crowds_answer_only_once_the_item_has_closed():
    project = choice_project(1, labels=("mine", "theirs"), quota=4, validations=0)
    visitor = Visitor().join()
    visitor.send(answer="mine")
    crowd(project, "theirs", "theirs")
    catch_up(project.pk)
    assert "theirs" not in visitor.text("/p/p/me/") + visitor.post("/me/data/").text
    crowd(project, "theirs")
    assert [(each.outcome, each.decided) for each in entries(visitor)] == [("different", ["theirs"])]


def test_a_control_item_reads_like_an_open_one_and_shows_no_gold():
    project = choice_project(4, labels=("A", "golden"), control_every=2)
    load(project, rows(3, "extra", gold=lambda n: "golden"), "control")
    visitor = Visitor().join()
    before = visitor.get("/p/p/me/").context
    replies = [visitor.send(answer="A") for _ in range(4)]
    assert set(Task.objects.exclude(sent="").values_list("purpose", flat=True)) == {"work", "control"}
    assert {(reply["points"], reply["feedback"]) for reply in replies} == {(0, None)}
    assert {
        entry._replace(task=0, when=0, text="") == entries(visitor)[0]._replace(task=0, when=0, text="")
        for entry in entries(visitor)
    } == {True}
    after = visitor.get("/p/p/me/")
    assert [after.context[name] for name in ("rating", "reputation", "share")] == [
        before[name] for name in ("rating", "reputation", "share")
    ]
    download = visitor.post("/me/data/").text
    assert "golden" not in after.text + download
    assert "control" not in download


def test_history_does_not_show_an_experts_answer():
    project = choice_project(1, labels=("A", "golden"))
    visitor = Visitor().join()
    visitor.send(answer="A")
    load(project, rows(1, gold=lambda n: "golden"))
    assert [(each.outcome, each.decided) for each in entries(visitor)] == [("reviewed", [])]


def test_history_words_a_link_in_the_players_language():
    anaphora_project()
    visitor = Visitor(headers={"Accept-Language": "it"}).join()
    visitor.send(answer="DN")
    visitor.send(answer="DO(ne1)")
    assert [each.answers for each in entries(visitor)] == [["si riferisce a “Ann”"], ["mai menzionato prima"]]


def test_history_shows_accepted_tags_but_no_offensive_one():
    project = tagging_project(quota=2, validations=0)
    visitor = Visitor().join()
    visitor.send(answer=["boat", "wanker"])
    crowd(project, ["boat", "wanker"])
    assert [(each.outcome, each.decided) for each in entries(visitor)] == [("same", ["boat"])]


def test_history_comes_in_pages_that_miss_nothing():
    project = choice_project(PAGE + 3)
    bot = Bot(project)
    played = [task["id"] for task in bot.play(lambda task: "A")]
    first, older = history(game_of(project.pk), bot.player)
    second, oldest = history(game_of(project.pk), bot.player, older)
    assert ([each.task for each in first + second], oldest) == (played[::-1], None)


@pytest.mark.parametrize("page", ["/", "/p/p/", "/p/p/play/", "/p/p/leaders/", "/p/p/me/", "/me/"])
def test_a_page_makes_no_more_queries_for_more_players_and_answers(page):
    project = choice_project(8, quota=9)
    visitor = Visitor().join()

    def queries_after(rounds):
        for _ in range(rounds):
            visitor.send(answer="A")
            crowd(project, "A")
        catch_up(project.pk)
        visitor.text(page)
        with CaptureQueriesContext(connection) as captured:
            visitor.text(page)
        return len(captured)

    assert queries_after(1) >= queries_after(5)


def test_a_spelling_suggestion_is_one_that_workers_made_in_this_project():
    crowd(tagging_project(), ["lighthuose"])
    Interpretation.objects.update(suggestion="lighthouse")
    new_project("tagging", [], "other")
    visitor = Visitor().join().join("other")
    asked = [("p", " LightHuose"), ("p", "lighthouse"), ("p", "a\0"), ("other", "lighthuose")]
    found = [visitor.get(f"/p/{slug}/spelling/", {"tag": tag}).json()["suggestion"] for slug, tag in asked]
    assert found == ["lighthouse", "", "", ""]


def test_the_questionnaire_is_stored_only_with_consent_and_can_be_withdrawn():
    tagging_project(ask_profile=True)
    visitor, answers = Visitor().join(), {"age": "41", "experience": "Expert"}
    stored = []
    for form in (answers, answers | {"consent": "on"}, {"withdraw": ""}):
        visitor.post("/p/p/profile/", form)
        stored.append(visitor.player.profile)
    assert stored == [{}, {"age": 41, "experience": "Expert"}, {}]


@pytest.mark.parametrize(("make", "asked"), [(tagging_project, True), (choice_project, False)])
def test_only_taggers_are_asked_about_museums(make, asked):
    make(ask_profile=True)
    page = Visitor().join().text("/p/p/profile/")
    assert ("How old" in page, "work in a museum" in page) == (True, asked)
