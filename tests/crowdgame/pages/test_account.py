import re

import pytest
from django.contrib.auth.models import User
from django.template.loader import render_to_string

from annotation.models import Member, Player
from tests.crowdgame.pages.visitors import Visitor
from tests.projects import choice_project, crowd, result

pytestmark = pytest.mark.django_db

SURE = {"sure": "on", "password": "a long password"}


def test_signing_up_needs_no_email_and_keeps_a_guests_work():
    choice_project()
    visitor = Visitor().join()
    visitor.send(answer="A")
    visitor.post("/accounts/signup/", {"username": "Bo", "password1": "a long password"})
    assert (visitor.player.user.username, visitor.task()["item"]["text"]) == ("Bo", "row1")


def test_no_form_says_whether_an_email_address_is_known(ann, mailoutbox):
    resets = [
        Visitor().post("/accounts/password/reset/", {"email": email})
        for email in (ann.email, "nobody@example.org")
    ]
    assert resets[0].url == resets[1].url
    assert [mail.to for mail in mailoutbox] == [[ann.email]]
    signup = {"username": "bo", "email": ann.email, "password1": "a long password"}
    assert Visitor().post("/accounts/signup/", signup).url == "/"


def test_a_wrong_password_and_an_unknown_name_get_the_same_message(ann):
    tries = [
        Visitor().post("/accounts/login/", {"login": name, "password": "x"}) for name in ("ann", "nobody")
    ]
    assert tries[0].context["form"].errors == tries[1].context["form"].errors != {}


def test_a_forgotten_password_is_reset_through_the_emailed_link(ann, mailoutbox):
    visitor = Visitor()
    visitor.post("/accounts/password/reset/", {"email": ann.email})
    form = visitor.get(re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]).url
    visitor.post(form, {"password1": "another long one", "password2": "another long one"})
    assert User.objects.get().check_password("another long one")


def test_guessing_passwords_ends_on_the_lockout_page(ann):
    tries = [Visitor().post("/accounts/login/", {"login": "ann", "password": "x"}) for _ in range(10)]
    assert [each.status_code for each in tries] == [200] * 9 + [429]
    assert "Too many wrong passwords" in tries[-1].text


def test_the_download_holds_the_players_own_data_and_nobody_elses(ann):
    crowd(choice_project(labels=("mine", "theirs")), "theirs")
    visitor = Visitor(ann).join()
    visitor.send(answer="mine", comment="Hmm")
    visitor.send(skip=True)
    response = visitor.post("/me/data/")
    data, (played,) = response.json(), response.json()["projects"]
    assert (data["account"]["emails"], played["name"]) == ([ann.email], "ann")
    assert [(each["item"], each["answer"]) for each in played["annotations"]] == [("row0", "mine")]
    assert (played["comments"][0]["comment"], played["skips"][0]["item"]) == ("Hmm", "row1")
    assert "theirs" not in response.text
    assert visitor.player.token not in response.text


@pytest.mark.parametrize("signed_in", [True, False])
def test_deleting_removes_identity_and_profile_and_changes_no_result(ann, signed_in):
    project = choice_project(1, ask_profile=True)
    visitor = Visitor(ann if signed_in else None).join()
    visitor.send(answer="B")
    visitor.post("/p/p/profile/", {"age": "41", "consent": "on"})
    before = result(project)
    assert visitor.post("/me/delete/", SURE).url == "/"
    assert (visitor.player.user, visitor.player.name, visitor.player.profile) == (None, "", {})
    assert User.objects.exists() is not signed_in
    assert (result(project).answers, result(project).decisions) == (before.answers, 1)
    assert visitor.get("/p/p/me/").url == "/p/p/"


@pytest.mark.parametrize("form", [{"sure": "on", "password": "wrong"}, {"password": "a long password"}])
def test_deleting_an_account_takes_its_password_and_a_confirmation(ann, form):
    assert Visitor(ann).post("/me/delete/", form).status_code == 200
    assert User.objects.exists()


def test_the_last_owner_of_a_project_is_told_why_they_cannot_leave(ann):
    project = choice_project(name="Fables")
    Member.objects.create(project=project, user=ann, role="owner")
    visitor = Visitor(ann).join()
    assert "You are the only owner of: Fables." in visitor.post("/me/delete/", SURE).text
    assert Player.objects.get().user == ann
    Member.objects.create(project=project, user=User.objects.create_user("bo"), role="owner")
    assert visitor.post("/me/delete/", SURE).url == "/"


def test_error_pages_explain_themselves():
    assert "The trail goes cold" in Visitor().get("/nowhere/").text
    assert "That form had expired" in Visitor(enforce_csrf_checks=True).post("/me/delete/").text
    assert "made no sense" in Visitor().get("/", headers={"Host": "elsewhere.example.org"}).text


def test_the_server_error_page_needs_no_request_and_no_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Something went wrong" in render_to_string("500.html")
