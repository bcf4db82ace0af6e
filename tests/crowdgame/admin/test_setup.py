"""Creating, configuring, cloning and deleting a project, and its team."""

import pytest

from annotation.models import Annotation, Player, Project
from crowdgame import projects
from crowdgame.admin.configuration import SECTIONS
from crowdgame.work import tasks
from tests.crowdgame.admin.desk import Desk
from tests.projects import choice_project, crowd, load, result, rows, tagging_project


def test_staff_create_an_unlisted_draft_and_own_it(owner):
    staff = Desk(owner.project, None, is_staff=True)
    staff.client.post("/admin/start/", {"name": "P", "kind": "choice", "language": "en"})
    made = Project.objects.get(slug="p-2")
    assert (made.state, made.public, made.members.get(role="owner").user) == ("draft", False, staff.user)


def test_a_member_who_is_not_staff_neither_creates_nor_clones(owner):
    owner.client.post("/admin/start/", {"name": "New", "kind": "choice", "language": "en"})
    owner.post("clone", name="New")
    assert Project.objects.count() == 1


def test_the_settings_page_offers_every_setting_that_has_no_page_of_its_own():
    assert set(" ".join(SECTIONS.values()).split()) == set(projects.SETTINGS) - {"state", "verdict_words"}


def test_saving_the_settings_unchanged_changes_nothing(owner):
    before = Project.objects.values().get()
    assert "Saved the settings" in owner.settings().text
    assert Project.objects.values().get() == before


def test_lowering_the_quota_closes_items_at_once(owner):
    crowd(owner.project, "A", "A", "A", "A")
    assert result(owner.project).state == "provisional"
    owner.settings(quota=3)
    assert owner.item().result.state == "closed"


def test_labels_are_typed_one_on_each_line(owner):
    owner.settings(labels="yes, really\r\n\r\n 007 \r\nno\r\n")
    assert Project.objects.get().labels == ["yes, really", "007", "no"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"labels": "only"}, "labels"),
        ({"labels": "A\nA"}, "labels"),
        ({"quota": 0}, "quota"),
        ({"policy": "best"}, "policy"),
        ({"language": "../en"}, "language"),
        ({"completion_url": "javascript:alert(1)"}, "completion_url"),
    ],
)
def test_a_bad_setting_is_named_and_nothing_is_saved(owner, change, field):
    response = owner.settings(name="Renamed", **change)
    assert list(response.context["form"].errors) == [field]
    assert Project.objects.get().name == "P"


def test_the_spacy_model_cannot_be_a_path():
    desk = Desk(Project.objects.create(slug="t", name="T", kind="anaphora"))
    assert "spacy_model" in desk.settings(spacy_model="/tmp/model").context["form"].errors


def test_tagging_is_not_offered_adaptive_stopping():
    desk = Desk(tagging_project())
    assert [each.name for each in desk.get("policy").context["presets"]] == ["six", "optimised", "baseline"]
    assert desk.settings(policy="adaptive").context["form"].errors


def test_the_policy_step_gives_costs_and_the_papers_estimate(owner):
    context = owner.get("policy").context
    assert {each.name: each.total for each in context["presets"]}["baseline"] == 3 * 8
    assert context["needed"][50] == 7  # 0.5 ** 7 is the first power under 0.01.


def test_a_project_with_nothing_to_play_does_not_open():
    desk = Desk(Project.objects.create(slug="t", name="T", kind="tagging"))
    assert "nothing to play" in desk.post("state", state="open").text
    assert Project.objects.get().state == "draft"


@pytest.mark.parametrize("state", ["paused", "closed"])
def test_pausing_or_closing_stops_play(owner, state):
    (bot,) = crowd(owner.project, "A")
    owner.post("state", state=state)
    assert bot.next() is None
    assert bot.reply["reason"] == state


def test_trying_a_draft_seats_a_player_who_does_not_count(owner):
    projects.configure(owner.project, {"state": "draft"})
    assert owner.post("try").status_code == 200
    task = owner.client.post("/api/v1/projects/p/next").json()["task"]
    owner.client.post(f"/api/v1/tasks/{task['id']}/answer", {"answer": "A"}, "application/json")
    assert (Player.objects.get().trial, Annotation.objects.count()) == (True, 1)
    assert result(owner.project) is None
    assert owner.get("item", owner.item().pk).context["answers"] == []
    assert owner.get("players").context["rows"] == []
    assert owner.get("dashboard").context["activity"] is None


def test_replacing_the_invitation_link_ends_the_old_one(owner):
    projects.configure(owner.project, {"public": False})
    old = owner.get("launch").context["invitation"]
    owner.post("invitation")
    stranger = Desk(owner.project, None).client
    assert stranger.get(old).status_code == 404
    assert stranger.get(owner.get("launch").context["invitation"]).status_code == 200


def test_the_training_step_takes_documents_with_gold_first_and_leaves_some_for_the_crowd(owner):
    load(owner.project, rows(2, "known", gold=lambda n: "A"))
    assert "nothing for the crowd" in owner.post("training", count=5).text
    context = owner.post("training", count=3).context
    assert {each.key for each in context["documents"]} == {"known0", "known1", "row0"}
    assert (context["ready"], context["lacking"].key) == (2, "row0")


def test_a_clone_has_the_settings_documents_and_gold_but_no_decisions():
    project = choice_project(quota=3)
    crowd(project, "A")
    load(project, rows(2, "lesson", gold=lambda n: "B"), role="training")
    desk = Desk(project, is_staff=True)
    desk.post("clone", name="Again", corpus="on")
    tasks.sweep_slow()
    copy = Project.objects.get(slug="again")
    assert (copy.state, copy.quota, copy.labels) == ("draft", 3, ["A", "B", "C"])
    assert copy.invitation != project.invitation
    assert set(copy.documents.values_list("key", "role")) == set(project.documents.values_list("key", "role"))
    assert set(copy.reviews.values_list("interpretation__answer", "explanation")) == {("B", "Because.")}
    assert not copy.annotation_set.exists()


def test_deleting_says_how_many_decisions_go_and_asks_first(owner):
    crowd(owner.project, "A", "B")
    assert "2 decisions" in owner.read("delete")
    owner.post("delete", slug="wrong")
    assert Annotation.objects.count() == 2
    owner.post("delete", slug="p")
    tasks.sweep_slow()
    assert not Project.objects.exists()


def test_an_owner_adds_a_member_by_exact_username_only(owner):
    Desk(owner.project, None, "Maria")
    assert "no account" in owner.post("team", username="Mar", role="reviewer").text
    owner.post("team", username="Maria", role="reviewer")
    assert owner.project.members.get(role="reviewer").user.username == "Maria"


def test_the_last_owner_cannot_leave_or_step_down(owner):
    owner.post("dismiss", owner.project.members.get().pk)
    owner.post("team", username=owner.user.username, role="reviewer")
    assert owner.project.members.get().role == "owner"
