import time

import pytest

from annotation.models import Player
from tests.crowdgame.pages.visitors import Visitor
from tests.projects import choice_project

pytestmark = pytest.mark.django_db

LINK = {"PROLIFIC_PID": "5f1e", "STUDY_ID": "60aa", "SESSION_ID": "61bb"}
CONSENT = LINK | {"consent": "on"}


def study(items=5, **settings):
    return choice_project(items, **{"paid_tasks": 2, "completion_code": "C0DE42"} | settings)


def participant(user=None):
    visitor = Visitor(user)
    assert visitor.post("/p/p/paid/", CONSENT).url == "/p/p/play/"
    visitor.id = Player.objects.get(participant="5f1e").pk
    return visitor


def test_nothing_is_stored_before_consent():
    study()
    assert (
        Visitor().get("/p/p/paid/", LINK).status_code == Visitor().post("/p/p/paid/", LINK).status_code == 200
    )
    assert not Player.objects.exists()


def test_the_code_comes_only_after_the_set_number_of_tasks():
    study(guests=False)
    visitor = participant()
    visitor.send(skip=True)
    visitor.send(answer="A")
    assert visitor.get("/p/p/paid/finish/").url == "/p/p/play/"
    assert "C0DE42" not in "".join(visitor.text(f"/p/p/{page}") for page in ("", "play/", "me/", "paid/"))
    assert visitor.send(answer="A")["reason"] == "completed"
    assert "C0DE42" in visitor.text("/p/p/paid/finish/")
    player = visitor.player
    assert (player.tasks_done, player.listed) == (2, False)
    assert player.study == {
        "study": "60aa",
        "session": "61bb",
        "consented": pytest.approx(time.time(), abs=600),
    }


def test_a_participant_who_runs_out_of_items_still_finishes_and_is_sent_back():
    study(1, completion_code="", completion_url="https://platform.example.org/complete?cc=C0DE42")
    visitor = participant()
    visitor.send(answer="A")
    assert visitor.get("/p/p/paid/finish/").url == "https://platform.example.org/complete?cc=C0DE42"


def test_a_volunteer_gets_no_code():
    study(1)
    visitor = Visitor().join()
    visitor.send(answer="A")
    assert visitor.get("/p/p/paid/finish/").url == "/p/p/play/"


@pytest.mark.parametrize("session", ["", "another"])
def test_a_participant_id_alone_opens_nobody_elses_work(session):
    study()
    participant().send(answer="A")
    stranger = Visitor()
    assert stranger.post("/p/p/paid/", CONSENT | {"SESSION_ID": session}).status_code == 409
    assert stranger.post("/me/data/").json()["projects"] == []


def test_the_whole_link_carries_on_in_another_browser():
    study()
    first = participant()
    first.send(answer="A")
    assert first.get("/p/p/paid/", LINK).url == "/p/p/play/"
    assert participant().send(answer="A")["reason"] == "completed"


def test_a_participant_never_becomes_an_accounts_player(ann):
    study()
    visitor = participant()
    visitor.send(answer="A")
    visitor.post("/accounts/login/", {"login": "ann", "password": "a long password"})
    assert visitor.send(answer="A")["reason"] == "completed"
    assert visitor.player.user is None
    assert participant().post("/me/data/").json()["account"] is None


def test_a_volunteer_who_does_a_study_gets_their_own_player_back():
    study()
    visitor = Visitor().join()
    visitor.post("/p/p/paid/", CONSENT)
    assert visitor.get("/p/p/me/").context["player"].participant == "5f1e"
    visitor.post("/p/p/leave/")
    assert visitor.get("/p/p/me/").context["player"] == visitor.player


def test_an_unfilled_placeholder_is_not_taken_for_an_id():
    study()
    placeholder = {"PROLIFIC_PID": "{{%PROLIFIC_PID%}}"}
    assert "{{%" not in Visitor().get("/p/p/paid/", placeholder).context["form"].as_p()
    assert "Copy the ID exactly" in Visitor().post("/p/p/paid/", CONSENT | placeholder).text


def test_a_project_without_paid_tasks_has_no_paid_link():
    choice_project()
    assert Visitor().post("/p/p/paid/", CONSENT).status_code == 404


def test_a_participant_reads_the_instructions_before_the_first_task():
    study(instructions="Mind the **tone**.")
    assert "Mind the <strong>tone</strong>" in Visitor().text("/p/p/paid/")
