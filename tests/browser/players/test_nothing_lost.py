import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotation.models import Project
from crowdgame import projects
from tests.browser.players.detective import DEVICES, Detective, answers
from tests.projects import choice_project
from tests.rig.site import Site

ANSWER = "**/answer"


@pytest.fixture
def project(me, console_errors):
    yield choice_project(labels=("Yes", "Nope"))
    console_errors[:] = [line for line in console_errors if not line.startswith("Failed to load resource")]


def answer_in_vain(me, label="Yes"):
    me.use(label, "1")
    me.use("Send", "Enter")
    me.sees("Your answer is kept on this device.")


def test_an_answer_outlasts_a_dropped_connection_a_lost_reply_and_a_reload(me, project):
    me.start()
    me.page.context.set_offline(True)
    answer_in_vain(me)
    me.use("Nope", "2")  # Too late: what is on the screen must stay what was sent.
    expect(me.page.locator("[aria-pressed=true]")).to_contain_text("Yes")
    me.audit()
    me.page.context.set_offline(False)
    me.sees("row1")
    expect(me.page.locator("#trouble")).to_be_hidden()

    me.page.route(ANSWER, lambda route: (route.fetch(), route.abort()), times=1)
    me.use("Yes", "1")
    me.send()
    me.sees("row2")

    me.page.route(ANSWER, lambda route: route.abort())
    answer_in_vain(me)
    me.visit("/p/p/")
    me.page.unroute(ANSWER)
    me.visit("/p/p/play/")
    me.sees("has been sent")
    me.sees("All done")
    assert answers() == ["Yes"] * 3


def test_an_answer_outlasts_an_expired_sign_in(me, project):
    def sign(action):
        me.page.get_by_label("Username").fill("ann")
        me.page.get_by_label("Password", exact=True).fill("a long password")
        me.use(action)
        me.page.wait_for_url(lambda url: "/accounts/" not in url)

    me.visit("/accounts/signup/")
    sign("Sign up")
    me.start()
    Session.objects.all().delete()
    answer_in_vain(me)
    me.sees("You have been signed out.")
    me.use("Sign in", role="link")
    sign("Sign in")
    me.sees("row1")
    assert answers() == ["Yes"]


def test_an_answer_that_can_no_longer_be_taken_gets_plain_words_and_the_task_again(me, project):
    me.start()
    projects.configure(Project.objects.get(), {"labels": ["Maybe", "Nope"]})
    me.use("Yes", "1")
    me.send()
    me.sees("That task changed")
    me.sees("Maybe")
    assert answers() == []


def test_a_second_tab_cannot_answer_the_same_task_again(me, project):
    me.start()
    other = Detective(me.page.context.new_page(), me.site, "desktop")
    other.visit("/p/p/play/")
    other.ready()
    other.use("Yes", "1")
    other.send()
    other.page.close()
    me.use("Nope", "2")
    me.send()
    me.sees("in another tab")
    me.sees("row1")
    assert answers() == ["Yes"]


def test_answers_outlast_a_killed_server(browser, tmp_path):
    site = Site(tmp_path)
    site.choice_project(2, "labels=Yes,Nope")
    with site.server("--workers", "1") as server:
        address = f"http://127.0.0.1:{server.port}"
        players = [Detective(browser.new_page(**DEVICES[device]), address, device) for device in DEVICES]
        for each in players:
            each.start()
        server.kill()
        for each in players:
            answer_in_vain(each)
        server.start()
        for each in players:
            each.sees("item 1")
            each.page.close()
    assert site.run("export", "p", "--format", "decisions").stdout.count("Yes,annotate") == 2
