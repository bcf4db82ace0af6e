import pytest

from annotation.models import Player, Project
from crowdgame.api.play import JoinThrottle
from crowdgame.markup import markdown
from crowdgame.play import identity, joining
from crowdgame.play.progress import progress_of
from crowdgame.work.pending import catch_up
from tests.crowdgame.pages.visitors import Visitor
from tests.projects import choice_project, crowd, load, new_project, rows

pytestmark = pytest.mark.django_db


def test_the_front_page_lists_only_open_public_projects_with_their_progress():
    project = choice_project(4, quota=1)
    crowd(project, "A")
    load(project, rows(2, "lesson", gold=lambda n: "A"), "training")
    for slug, settings in {"secret": {"public": False}, "unfinished": {"state": "draft"}}.items():
        new_project("choice", rows(1), slug, labels=["A", "B"], **settings)
    catch_up(project.pk)
    page = Visitor().text("/")
    assert "1 of 4 solved" in page
    assert "Secret" not in page
    assert "Unfinished" not in page


def test_progress_is_counted_once_and_then_read_from_the_cache(django_assert_num_queries):
    project = choice_project()
    first = progress_of([project])
    with django_assert_num_queries(1):
        assert progress_of([project]) == first


def test_looking_at_pages_creates_no_player():
    choice_project()
    visitor = Visitor()
    assert visitor.get("/p/p/play/").url == "/p/p/"
    assert visitor.get("/p/p/join/").status_code == 405
    assert not Player.objects.exists()


def test_joining_twice_is_one_player_and_two_browsers_are_two():
    choice_project()
    assert Visitor().join().join().id != Visitor().join().id
    assert Player.objects.count() == 2


@pytest.mark.parametrize("page", ["", "leaders/", "play/", "me/", "paid/", "?invitation=wrong"])
def test_a_private_project_looks_like_no_project(page):
    choice_project(public=False, paid_tasks=2)
    assert Visitor().get(f"/p/p/{page}").status_code == Visitor().get(f"/p/none/{page}").status_code == 404


def test_an_invitation_outlasts_signing_up():
    project = choice_project(public=False, guests=False)
    visitor = Visitor()
    assert "Sign in to play" in visitor.text(f"/p/p/?invitation={project.invitation}")
    assert visitor.post("/p/p/join/").url == "/accounts/login/?next=/p/p/"
    visitor.post("/accounts/signup/", {"username": "bo", "password1": "a long password"})
    assert visitor.join().player.user.username == "bo"


def test_a_renewed_invitation_shuts_out_those_who_have_not_joined():
    project = choice_project(public=False)
    early, late = Visitor(), Visitor()
    for visitor in (early, late):
        visitor.get(f"/p/p/?invitation={project.invitation}")
    early.join()
    assert [early.post("/p/p/next-visitor/").status_code for _ in range(2)] == [302, 302]
    project.touch(invitation="renewed")
    assert early.post("/p/p/next-visitor/").status_code == 404
    assert (early.get("/p/p/play/").status_code, late.post("/p/p/join/").status_code) == (200, 404)


def test_joining_too_fast_from_one_address_is_refused(monkeypatch):
    choice_project()
    monkeypatch.setattr(JoinThrottle, "rate", "1/minute", raising=False)
    Visitor().join()
    assert Visitor().post("/p/p/join/").status_code == 429


def test_the_next_visitor_is_a_new_player_and_cannot_reach_the_last_one():
    choice_project()
    new_project("choice", rows(1), "other", labels=["A", "B"])
    kiosk = Visitor().join("other").join()
    kiosk.send(answer="A")
    kiosk.post("/p/p/next-visitor/")
    assert kiosk.task()["item"]["text"] == "row0"
    assert [each["annotations"] for each in kiosk.post("/me/data/").json()["projects"]] == [[]]
    assert "no-store" in kiosk.get("/p/p/me/")["Cache-Control"]


def test_a_trial_plays_a_draft_and_ends_back_at_the_launch_step(admin_user):
    project = choice_project(state=Project.State.DRAFT)
    requester = Visitor(admin_user)
    session = requester.session
    identity.remember_guest(session, joining.join_on_trial(project))
    session.save()
    assert "End the trial" in requester.text("/p/p/play/")
    assert requester.send(answer="A")["task"]
    assert requester.get(requester.post("/p/p/leave/").url).resolver_match.view_name == "admin:launch"
    assert requester.get("/p/p/play/").url == "/p/p/"


def test_only_the_play_page_may_load_the_projects_remote_pictures():
    choice_project().touch(image_hosts=["https://images.example.org"])
    visitor = Visitor().join()
    policies = [visitor.get(page)["Content-Security-Policy"] for page in ("/p/p/play/", "/p/p/")]
    assert ["images.example.org" in policy for policy in policies] == [True, False]
    assert "unsafe" not in "".join(policies)


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("![a](https://example.org/a.png)", "<img"),
        ("[a](javascript:alert(1))", "href"),
        ("| a |\n|--:|\n| 1 |", "style="),
        ("# Title", "<h1"),
    ],
)
def test_markdown_brings_no_markup_of_its_own_into_a_page(text, unwanted):
    html = markdown(f"**bold**\n\n{text}")
    assert "<strong>bold</strong>" in html
    assert unwanted not in html
