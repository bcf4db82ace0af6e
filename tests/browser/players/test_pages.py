import gzip
import json
from pathlib import Path

from django.contrib.auth.models import User
from playwright.sync_api import expect

from annotation.models import Player
from crowdgame.work.pending import catch_up
from tests.projects import anaphora_project, choice_project, crowd

LABELS = ("Yes", "Nope")


def test_a_guest_plays_returns_to_their_points_signs_up_and_deletes_their_account(me):
    project = choice_project(1, LABELS, quota=3, ask_profile=True, instructions="# Hello\n\nRead *well*.")
    me.visit("/")
    me.audit()
    me.use("Play now")
    me.ready()
    me.use("Yes", "1")
    me.send()
    crowd(project, "Yes", "Yes")
    catch_up(project.pk)
    me.visit("/p/p/")
    me.sees("You earned 4 points while you were away.")
    me.audit()
    me.use("Keep playing", role="link")
    me.sees("You earned 4 points while you were away.")
    expect(me.page.locator("#points")).to_have_text("4")

    me.use("Your page", "y", role="link")
    me.sees("With the crowd")
    me.page.get_by_label("Your name in this project").fill("Marple")
    me.use("Save")
    me.sees("Saved.")
    me.audit()
    me.use("Leaderboards", role="link")
    me.sees("Marple")
    me.audit()
    me.visit("/p/p/profile/")
    me.audit()

    me.visit("/accounts/signup/?next=/me/")
    me.page.get_by_label("Username").fill("ann")
    me.page.get_by_label("Password", exact=True).fill("short")
    me.page.evaluate("document.querySelector('main form').noValidate = true")
    me.use("Sign up")
    me.sees("too short")
    me.audit()
    me.page.get_by_label("Password", exact=True).fill("a long password")
    me.use("Sign up")
    me.sees("4 points")
    me.audit()
    with me.page.expect_download() as download:
        me.use("Download my data")
    assert json.loads(Path(download.value.path()).read_text())["projects"][0]["points"] == 4
    me.use("Delete my account", role="link")
    me.page.get_by_label("Your password").fill("a long password")
    me.use("I understand", role="checkbox")
    me.audit()
    me.use("Delete for good")
    me.sees("Your details are deleted.")
    assert not User.objects.exists()


def test_the_account_and_error_pages_are_accessible(me, console_errors):
    User.objects.create_user("ann", "ann@example.org", "a long password")
    for address in ("/nowhere/", "/accounts/password/reset/", "/accounts/login/"):
        me.visit(address)
        me.audit()
    console_errors.remove(next(line for line in console_errors if "404" in line))
    me.page.get_by_label("Username").fill("ann")
    me.page.get_by_label("Password", exact=True).fill("a long password")
    me.use("Sign in")
    me.sees("Open cases")
    for address in ("/accounts/email/", "/accounts/password/change/"):
        me.visit(address)
        me.audit()


def test_a_paid_participant_consents_works_and_gets_the_code(me):
    choice_project(5, LABELS, paid_tasks=2, completion_code="C0DE42", consent="It takes **a minute**.")
    me.visit("/p/p/paid/?PROLIFIC_PID=5f1e&STUDY_ID=60aa&SESSION_ID=61bb")
    me.use("I have read this", role="checkbox")
    me.audit()
    me.use("Start")
    for n in (1, 2):
        me.sees(f"Task {n} of 2")
        me.ready()
        me.use("Yes", "1")
        me.use("Send", "Enter")
    me.sees("C0DE42")
    me.audit()
    assert Player.objects.get(participant="5f1e").tasks_done == 2


def test_the_game_plays_in_italian_and_weighs_under_100_kb(me):
    anaphora_project()
    me.visit("/p/p/")
    me.use("Italiano")
    me.sees("traduzione automatica")
    me.use("Gioca ora")
    me.ready()
    addresses = me.page.evaluate(
        "[location.href, ...performance.getEntriesByType('resource').map((each) => each.name)]"
    )
    me.sees("Che cos’è Ann qui?")
    me.sees("Qualcosa di nuovo")
    me.audit()
    weights = [len(gzip.compress(me.page.request.get(address).body())) for address in set(addresses)]
    assert len(weights) > 10
    assert sum(weights) < 100_000
