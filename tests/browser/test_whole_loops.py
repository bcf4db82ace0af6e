"""A requester and a player in the browser, with simulated players beside them, from upload to export."""

import csv
import io
import time

from playwright.sync_api import expect

from annotation.models import Project
from crowdgame import projects
from crowdgame.work import tasks
from reputation.models import Forecast
from tests.browser.workbench import PASSWORD, Requester, file, pictures
from tests.projects import Bot, anaphora_project, load, passage


def send(page, choice=None):
    if choice:
        page.get_by_role("button", name=choice).first.click()
    page.locator("#send").click()
    expect(page.locator("#desk")).to_have_attribute("aria-busy", "false")


def in_mode(page, mode):
    expect(page.locator("#panel")).to_have_attribute("data-mode", mode)


def test_a_player_trains_annotates_and_validates_until_an_item_closes_and_is_exported(page, live_server):
    project = anaphora_project("Yesterday it rained.", name="Weather", control_every=0)
    project.items.filter(key="ne1").delete()
    others = [Bot(project) for _ in range(9)]
    for bot in others[:5]:
        bot.send(answer="NR")
    load(project, [passage("lesson", "Ann sang.", ["DN"])], role="training")

    page.goto(f"{live_server.url}/accounts/signup/")
    page.locator("[name=username]").fill("sam")
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("button", name="Play now").click()
    in_mode(page, "training")
    send(page, "Refers to nothing")
    expect(page.locator("#panel")).to_contain_text("You have 0% right and need 50%")
    send(page)
    in_mode(page, "training")
    send(page, "Something new")
    expect(page.locator("#panel")).to_contain_text("Training passed")
    send(page)

    in_mode(page, "annotate")
    send(page, "Something new")  # The sixth annotation, and the only one that differs.
    in_mode(page, "validate")
    send(page, "Disagree")
    expect(page.locator("#end")).to_contain_text("All done")
    for bot in others[5:]:
        bot.send(answer="DN")  # Their training.
        played = bot.play(lambda task: {"agree": task["interpretation"] == "NR"})
        assert {task["mode"] for task in played} == {"validate"}
    tasks.sweep_quick()

    ada = Requester(page, live_server)
    project.members.create(user=ada.user, role="owner")
    ada.sign_in().follow("Weather")
    ada.sees("1 of 1 items finished")
    ada.follow("Disputed items")
    ada.follow("it")
    ada.sees("5 gave it · 3 agree · 1 disagree")
    ada.sees("1 gave it · 0 agree · 4 disagree")
    row = next(each for each in csv.DictReader(io.StringIO(ada.export("csv"))) if each["document"] == "story")
    assert (row["answer"], row["state"], row["decisions"]) == ("NR", "closed", "14")


GOOD = "river bridge tree boat cloud mountain flower church garden horse".split()
BAD = "qwrt zzkx asdfg xcvb hjkl ghjkk wxyzq pqrst mnbvc lkjhg".split()


def test_tags_go_from_upload_through_play_review_and_prediction_to_export(page, live_server):
    ada = Requester(page, live_server).sign_in()
    ada.create("Tagging", "Gallery")
    ada.upload(*pictures(10))
    project = Project.objects.get()
    projects.configure(project, {"state": "open", "public": True, "quota": 2, "min_seconds": 0})

    def tags(task, own):
        n = int(project.documents.get(image=task["item"]["image"].lstrip("/")).key[-1])
        return [GOOD[n], GOOD[n - 1], *([BAD[n], BAD[n - 1]] if own else [])]

    Bot(project).play(lambda task: tags(task, True))
    page.goto(f"{live_server.url}/p/gallery/")
    ada.press("Play now")
    in_mode(page, "annotate")
    page.get_by_label("Type a tag").fill("River, horse, elephnat")
    send(page)
    in_mode(page, "validate")
    send(page, "Disagree")
    Bot(project).play(lambda task: tags(task, False) if task["mode"] == "annotate" else {"agree": False})
    tasks.sweep_quick()
    tasks.sweep_slow()
    assert project.validation_set.filter(player__user=ada.user, agree=False).count() == 1

    page.goto(f"{live_server.url}/admin/projects/gallery/review/")
    ada.sees("No predictions yet")
    shown = page.locator(".wb-tag:visible")
    first = shown.inner_text()
    page.keyboard.press("n" if first in GOOD else "y")  # A slip.
    page.keyboard.press("u")
    expect(shown).to_have_text(first)
    for _ in range(30):  # More than the page came with.
        tag = shown.inner_text()
        page.keyboard.press("s" if tag == "elephnat" else "y" if tag in GOOD else "n")
    page.keyboard.press("l")
    ada.sees("30 reviewed")
    deadline = time.monotonic() + 60  # The verdicts travel behind the keys.
    while project.reviews.exclude(interpretation__answer="elephant").count() < 30:
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)
    judged = project.reviews.values_list("interpretation__answer", "verdict")
    assert all(verdict == (tag in [*GOOD, "elephant"]) for tag, verdict in judged)

    Forecast.objects.update(at=0)  # As if the model had had its rest.
    tasks.sweep_quick()
    tasks.sweep_slow()
    page.reload()
    expect(page.locator("#tags form:visible")).to_contain_text("Predicted:")
    ada.open("Vocabulary")
    page.get_by_label("Term list").set_input_files(file("aat.csv", b"term,uri\nriver,Q4022\n"))
    ada.run("Upload", "now has 1 term")
    rows = list(csv.DictReader(io.StringIO(ada.export("csv"))))
    reviewed = [row for row in rows if row["reviewed_verdict"]]
    predicted = [row for row in rows if row["predicted_usefulness"] and not row["reviewed_verdict"]]
    assert len(reviewed) >= 30
    assert len(predicted) == 11
    assert {row["term_uri"] for row in rows if row["answer"] == "river"} == {
        "http://www.wikidata.org/entity/Q4022"
    }
