import pytest
from rest_framework.test import APIClient

from annotation.models import Annotation, Comment, Player, Skip
from crowdgame.api.play import JoinThrottle
from tests.projects import anaphora_project, choice_project, crowd, new_project, passage

pytestmark = pytest.mark.django_db


def guest(slug="p", **body):
    client = APIClient()
    token = client.post(f"/api/v1/projects/{slug}/join", body, format="json").json()["token"]
    client.credentials(HTTP_AUTHORIZATION=f"Token {token}")
    return client


def take(client, slug="p"):
    return client.post(f"/api/v1/projects/{slug}/next").json()["task"]


def send(client, task, body):
    return client.post(f"/api/v1/tasks/{task['id']}/answer", body, format="json")


def test_one_request_answers_a_task_and_returns_the_next():
    crowd(choice_project(), "B")
    client = guest()
    task = take(client)
    assert (task["mode"], task["item"]["text"], task["item"]["labels"]) == (
        "annotate",
        "row0",
        ["A", "B", "C"],
    )
    reply = send(client, task, {"answer": "B"}).json()
    assert (reply["points"], reply["feedback"], reply["task"]["item"]["text"]) == (2, None, "row1")
    assert send(client, task, {"answer": "B"}).json() == reply
    assert send(client, task, {"answer": "A"}).status_code == 409
    assert Annotation.objects.count() == 2


def test_thirty_guests_at_one_address_are_thirty_players():
    choice_project(5)
    assert len({take(guest())["id"] for _ in range(30)}) == 30
    assert Player.objects.count() == 30


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"answer": "PR"}, "needs an antecedent"),
        ({"answer": "PR()"}, "needs an antecedent"),
        ({"answer": "DO(ne9)"}, "no markable ne9"),
        ({"answer": "DO(ne1)"}, "its own antecedent"),
        ({"answer": "DN(ne2)"}, "takes no antecedent"),
        ({"answer": "PR(ne2 ne3)"}, "at most 1"),
        ({"answer": ["DN"]}, "must be DN"),
        ({"agree": True}, "asks for an “answer”"),
        ({"skip": "bored"}, "must be one of"),
        ({"skip": True, "answer": "DN"}, "not both"),
        ({"answer": "DN", "comment": "x" * 2001}, "at most 2000"),
        ({}, "asks for an “answer”"),
        ([], "JSON object"),
    ],
)
def test_an_impossible_answer_is_refused_with_its_cause(body, cause):
    new_project("anaphora", [passage("short", "Ann met Bo and Cy."), passage("long", "Di " * 9)])
    client = guest()
    response = send(client, take(client), body)
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert not Annotation.objects.exists()


def test_a_label_that_does_not_exist_is_refused():
    choice_project()
    client = guest()
    assert "A, B, C" in send(client, take(client), {"answer": "Z"}).json()["detail"]


def test_several_antecedents_in_any_order_are_one_interpretation():
    anaphora_project()
    for answer in ("DO(ne3 ne2)", "do(ne2, ne3)"):
        client = guest()
        send(client, take(client), {"answer": answer})
    assert list(Annotation.objects.values_list("interpretation__answer", flat=True)) == ["DO(ne2 ne3)"] * 2


def test_a_skip_keeps_its_reason_and_comment():
    anaphora_project()
    client = guest()
    task = take(client)
    send(client, task, {"skip": "parse_error", "comment": "Cut short."})
    client.post(f"/api/v1/tasks/{task['id']}/comment", {"text": "And odd."}, format="json")
    assert Skip.objects.get().reason == "parse_error"
    assert sorted(Comment.objects.values_list("text", flat=True)) == ["And odd.", "Cut short."]


def test_a_task_that_was_never_served_to_the_player_is_refused():
    anaphora_project()
    theirs, client = take(guest()), guest()
    for task in (theirs, {"id": 10**17}):
        assert send(client, task, {"answer": "DN"}).status_code == 404
        assert client.get(f"/api/v1/tasks/{task['id']}/document").status_code == 404
    assert send(APIClient(), theirs, {"answer": "DN"}).status_code == 401


def test_a_token_opens_only_its_own_project():
    choice_project()
    choice_project(slug="other")
    assert guest().post("/api/v1/projects/other/next").status_code == 403


@pytest.mark.parametrize(
    ("settings", "status"), [({"guests": False}, 403), ({"public": False}, 404), ({"state": "draft"}, 404)]
)
def test_joining_follows_the_projects_settings(settings, status):
    choice_project(**settings)
    assert APIClient().post("/api/v1/projects/p/join").status_code == status


def test_the_invitation_opens_a_private_project():
    assert take(guest(invitation=choice_project(public=False).invitation))


def test_answering_and_joining_past_their_rates_are_refused(settings, monkeypatch):
    settings.ANSWERS_PER_MINUTE = 0
    monkeypatch.setattr(JoinThrottle, "rate", "1/minute", raising=False)
    choice_project(min_seconds=0.3)
    client = guest()
    assert send(client, take(client), {"answer": "A"}).status_code == 429
    assert APIClient().post("/api/v1/projects/p/join").status_code == 429
    assert not Annotation.objects.exists()


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"[" * 100_000, 400), (b" " * 3_000_000, 413), (b'{"answer": "\\ud800"}', 400)],
    ids=["deep", "large", "surrogate"],
)
def test_a_hostile_body_gets_a_quick_refusal(body, status):
    choice_project()
    client = guest()
    response = client.post(
        f"/api/v1/tasks/{take(client)['id']}/answer", body, content_type="application/json"
    )
    assert response.status_code == status
