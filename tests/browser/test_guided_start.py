"""From nothing to an open project, for each kind, with no shell."""

import pytest
from playwright.sync_api import expect

from annotation.models import Project
from tests.browser.workbench import Requester, file, pictures
from tests.projects import Bot


@pytest.fixture
def ada(page, live_server):
    return Requester(page, live_server).sign_in()


def instruct(ada, labels=""):
    ada.follow("Continue")
    if labels:
        ada.page.get_by_label("Labels").fill(labels)
    ada.page.get_by_label("Instructions", exact=True).fill("Be **careful**. <b>plain</b>")
    expect(ada.page.locator(".wb-prose strong")).to_have_text("careful")
    expect(ada.page.locator(".wb-prose")).to_contain_text("<b>plain</b>")
    ada.press("Save and continue")
    ada.sees("No training items, so no gate")


def launch(ada, preset):
    """Choose the policy, try the game, open it, and join as a stranger through the copied link."""
    page = ada.page
    ada.follow("Continue")
    page.locator(f"[name=policy][value={preset}]").check()
    ada.press("Save and continue")
    ada.press("Try it as a player")
    expect(page.locator("#panel")).to_have_attribute("data-mode", "training")
    page.go_back()
    ada.press("Open the project")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    page.context.clear_cookies()
    page.goto(link)
    ada.press("Play now")
    expect(page.locator("#panel")).to_have_attribute("data-mode", "training")
    project = Project.objects.get()
    assert (project.state, project.policy, project.public) == ("open", preset, False)
    return project


def test_a_choice_project_starts_from_a_table_with_its_own_column_names(ada):
    page = ada.page
    ada.create("Choice", "Film reviews")
    page.get_by_label("Files", exact=True).set_input_files(
        file("films.csv", b"nr;opinione\n1;Bello\n2;Noioso\n3;Boh\n")
    )
    ada.run("Preview", "Choose below which holds the text")
    page.get_by_label("Id column").select_option("nr")
    page.get_by_label("Text column").select_option("opinione")
    ada.run("Preview again", "Noioso")
    ada.run("Import", "Imported 3 documents")
    instruct(ada, "good\nbad")
    page.get_by_label("Documents").fill("2")
    ada.press("Use for training")
    ada.follow("Set the gold")
    ada.press("good")
    ada.press("bad")
    ada.sees("2 training items are ready")
    project = launch(ada, "adaptive")
    gold = project.items.order_by("key").values_list("verdicts", flat=True)
    assert list(gold) == [{"good": True}, {"bad": True}, None]


def test_an_anaphora_project_starts_from_pasted_text_with_gold_set_by_clicking(ada):
    page = ada.page
    ada.create("Anaphora", "Tales")
    page.get_by_text("Or paste text").click()
    page.get_by_label("Text", exact=True).fill("💩 Ann's dog barked. It wanted food today.")
    page.get_by_label("Files", exact=True).set_input_files(file("tale.txt", b"Bo fell. He cried."))
    ada.preview_and_import()
    instruct(ada)
    ada.press("Use for training")
    ada.follow("Set the gold")

    ada.word("It").click()
    page.get_by_label("Refers to an earlier phrase").check()
    ada.word("Ann").click()
    ada.word("Ann").click()  # Again, for the phrase around it.
    expect(page.locator("#antecedents")).to_contain_text("Ann's dog”")
    page.get_by_label("Explanation").fill("Dogs bark.")
    ada.press("Save the gold")
    expect(page.locator("#phrase")).to_contain_text("food")
    ada.press("Hide it")
    page.get_by_role("button", name="Add a markable").click()
    ada.word("barked").click()
    ada.press("Save the markable")
    page.get_by_role("button", name="Correct its edges").click()
    ada.word("dog").click()
    ada.word("barked").click()
    ada.press("Save the markable")
    expect(page.locator("#phrase")).to_have_text("dog barked")
    ada.follow("Back to the guided start")
    ada.sees("1 training item is ready")

    project = launch(ada, "six")
    Project.objects.get().touch(public=True)
    bot = Bot(project)
    assert bot.next()["item"]["text"] == "It"
    assert bot.send(answer="DN")["feedback"]["explanation"] == "Dogs bark."
    assert project.items.filter(hidden=True).count() == 1


def test_a_tagging_project_starts_from_pictures(ada, settings):
    page = ada.page
    settings.MAX_UPLOAD_BYTES = 1 << 20
    ada.create("Tagging", "Gallery")
    files = page.get_by_label("Files", exact=True)
    files.set_input_files(file("huge.png", bytes(2 << 20)))
    assert "1 MB at most" in files.evaluate("input => input.validationMessage")
    files.set_input_files(file("broken.png", b"no picture"))
    ada.run("Preview", "broken.png")
    ada.press("Discard the upload")
    ada.upload(*pictures(2))
    instruct(ada)
    page.get_by_label("Documents").fill("1")
    ada.press("Use for training")
    ada.follow("Set the gold")
    assert page.locator(".wb-picture").evaluate("picture => picture.naturalWidth") == 80
    page.get_by_label("Tags").fill("Blue, sky")
    ada.press("Save the gold")
    assert launch(ada, "optimised").items.get(document__role="training").verdicts == {
        "blue": True,
        "sky": True,
    }
