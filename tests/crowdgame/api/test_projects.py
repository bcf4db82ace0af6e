import pytest

from annotation.models import Annotation, Project
from crowdgame.models import Job
from crowdgame.work import tasks
from tests.crowdgame.api.conftest import Caller, account
from tests.projects import anaphora_project, choice_project, crowd, load, rows

pytestmark = pytest.mark.django_db


def test_a_new_project_is_a_draft_that_its_maker_owns():
    caller = account("ann", is_staff=True)
    body = {"slug": "mood", "name": "Mood", "kind": "choice", "labels": ["up", "down"], "policy": "adaptive"}
    made = caller.ok("post", "projects", body)
    assert made | body == made
    assert (made["state"], made["rights"]) == ("draft", ["read", "review", "export", "manage"])
    assert [each["slug"] for each in caller.rows("projects", kind="choice")] == ["mood"]
    assert "taken" in caller.post("projects", body).json()["detail"]
    assert "nothing to play" in caller.patch("projects/mood", {"state": "open"}).json()["detail"]


def test_lowering_the_quota_closes_items_at_once():
    project = choice_project(1)
    crowd(project, "A", "A", "A")
    owner = account("owner", project)
    owner.ok("patch", "projects/p", {"quota": 3})
    assert owner.rows("projects/p/results")[0]["state"] == "closed"
    assert owner.ok("get", "projects/p/progress")["finished"] == 1


def test_settings_that_were_read_can_be_sent_back_unchanged():
    owner = account("owner", choice_project(1))
    settings = owner.ok("get", "projects/p")
    assert owner.ok("patch", "projects/p", settings) == settings


@pytest.mark.parametrize(
    "change",
    [
        {"qouta": 3},
        {"quota": 0},
        {"policy": "best"},
        {"labels": ["A", "A"]},
        {"labels": ["A"]},
        {"labels": "A,B"},
        {"confidence": "nan"},
        {"language": "../en"},
        {"completion_url": "javascript:alert(1)"},
        {"spacy_model": "/tmp/model"},
        {"spacy_model": "json"},
    ],
    ids=str,
)
def test_a_bad_setting_is_named_and_nothing_is_saved(change):
    owner = account("owner", choice_project(1))
    response = owner.patch("projects/p", change | {"name": "Changed"})
    assert response.status_code == 400
    assert response.json()["detail"].startswith(*change)
    assert Project.objects.get().name == "P"


def test_a_label_that_players_are_trained_on_cannot_be_taken_away():
    owner = account("owner", load(choice_project(1), rows(1, "t", lambda n: "B"), "training"))
    assert "“B” is the gold" in owner.patch("projects/p", {"labels": ["A", "b", "C"]}).json()["detail"]
    assert owner.ok("patch", "projects/p", {"labels": ["A", "B"]})["labels"] == ["A", "B"]


def test_deleting_asks_for_the_number_of_decisions_that_go():
    project = choice_project(1)
    crowd(project, "A", "B")
    owner = account("owner", project)
    for query in ("", "?decisions=1"):
        refusal = owner.delete(f"projects/p{query}")
        assert (refusal.status_code, refusal.json()["decisions"], refusal.json()["players"]) == (409, 2, 2)
    job = Job.objects.create(project=project, action="export", state="running")
    assert "running" in owner.delete("projects/p?decisions=2").json()["detail"]
    assert Annotation.objects.count() == 2
    job.delete()
    assert owner.delete("projects/p?decisions=2").status_code == 204
    assert owner.get("projects/p").status_code == 404
    tasks.sweep_slow()
    assert Project.objects.count() == Annotation.objects.count() == 0


def test_a_clone_has_the_material_and_none_of_the_decisions():
    project = choice_project(2, quota=4)
    crowd(project, "A")
    load(project, rows(1, "t", lambda n: "B"), "training")
    owner = account("owner", project, is_staff=True)
    assert owner.ok("post", "projects/p/clone", {"slug": "again", "corpus": True})["quota"] == 4
    assert owner.finished(owner.rows("projects/again/jobs")[0])["state"] == "done"
    assert {each["key"]: each["role"] for each in owner.rows("projects/again/documents")} == {
        "t0": "training",
        "row0": "corpus",
        "row1": "corpus",
    }
    assert owner.rows("projects/again/players") == []


def test_an_owner_who_is_not_staff_cannot_make_projects_by_cloning():
    assert account("owner", choice_project(1)).post("projects/p/clone", {"slug": "q"}).status_code == 403


def test_members_come_and_go_but_an_owner_stays():
    owner, bo = account("owner", choice_project(1)), account("bo")
    member = owner.ok("post", "projects/p/members", {"username": "bo", "role": "reviewer"})
    assert bo.ok("get", "projects/p")["rights"] == ["read", "review"]
    owner.ok("patch", f"projects/p/members/{member['id']}", {"role": "researcher"})
    assert bo.ok("get", "projects/p")["rights"] == ["read", "export"]
    owner.ok("delete", f"projects/p/members/{member['id']}")
    assert bo.get("projects/p").status_code == 404
    (last,) = owner.rows("projects/p/members")
    assert "needs an owner" in owner.delete(f"projects/p/members/{last['id']}").json()["detail"]


def test_a_renewed_invitation_turns_the_old_one_away():
    project = choice_project(1, public=False)
    new = account("owner", project).ok("post", "projects/p/invitation")["invitation"]
    assert Caller().post("projects/p/join", {"invitation": project.invitation}).status_code == 404
    assert Caller().post("projects/p/join", {"invitation": new}).status_code == 200


def test_a_trial_plays_a_draft_and_shows_nowhere():
    owner = account("owner", anaphora_project(state="draft"))
    player = Caller(owner.ok("post", "projects/p/trial")["token"])
    task = player.ok("post", "projects/p/next")["task"]
    player.ok("post", f"tasks/{task['id']}/answer", {"answer": "DN", "comment": "Trying."})
    item = Annotation.objects.get().item_id
    for listing in ("players", "interpretations", "comments", f"items/{item}/annotations"):
        assert owner.rows(f"projects/p/{listing}") == []
