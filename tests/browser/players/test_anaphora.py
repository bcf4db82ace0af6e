import re

from playwright.sync_api import expect

from annotation.models import Annotation, Comment, Opening, Skip
from crowdgame.formats.records import ItemRecord
from tests.browser.players.detective import answers
from tests.projects import Bot, anaphora_project, load, new_project, passage
from validation.models import Validation


def with_phrases(text, *spans):
    document = passage("story", text)
    document.items = [
        ItemRecord(f"ne{n}", {"start": start, "end": end, "head": head})
        for n, (start, end, head) in enumerate(spans, 1)
    ]
    return document


def answered_but_the_last(document):
    project = new_project("anaphora", [document], quota=1)
    bot = Bot(project)
    bot.play(lambda task: "DN", limit=len(document.items) - 1)
    bot.send(skip=True)
    return project


def test_training_teaches_in_plain_words_and_a_slip_can_be_taken_back(me):
    project = anaphora_project(training_size=2)
    load(project, [passage("lesson", "Cy said he won.", gold=["DN", "DO(ne1)"])], "training")
    me.start()
    me.page.evaluate("window.samePage = true")
    me.sees("Example 1 of 2")
    me.audit()
    me.use("Refers to nothing", "4")
    me.use("Undo", "z")
    expect(me.page.locator("#send")).to_be_disabled()
    me.use("Something new", "1")
    me.send()
    me.sees("That's right!")
    expect(me.page.locator("#points")).to_have_text("2")
    me.send("Continue")
    me.use("Something new", "1")
    me.send()
    me.sees("Not quite")
    me.sees("Training passed")
    assert (me.marked("target"), me.marked("right"), answers()) == ("he", "Cy", ["DN", "DN"])
    me.audit()
    me.send("Continue")
    assert me.marked("target") == "Ann"
    me.use("Help", "h")
    me.sees("closest earlier mention")
    me.audit()
    assert not re.search(r"\b(DN|DO|PR|NR)\b|markable|antecedent", me.page.inner_text("body"))
    assert me.page.evaluate("window.samePage")


def test_nested_phrases_and_several_antecedents_can_be_picked(me):
    #        0   1   2   3      4   5  6   7    8
    text = "Ann met her sister and Bo and they left"
    answered_but_the_last(with_phrases(text, (0, 1, 0), (2, 4, 3), (2, 3, 2), (5, 6, 5), (7, 8, 7)))
    me.start()
    me.use("Mentioned before", "2")
    me.pick("her", "ArrowLeft", "ArrowLeft")
    assert me.marked("linked") == "her"
    me.pick("her", "ArrowUp")
    assert me.marked("linked") == "her sister"
    me.use("And another", "+")
    me.pick("Ann", "ArrowLeft")
    me.audit()
    me.send()
    assert answers()[-1] == "DO(ne1 ne2)"
    me.sees("All done")
    me.audit()


def test_validation_shows_the_link_and_takes_an_own_answer_but_not_the_same_one(me):
    project = new_project("anaphora", [passage("story", "Ann met Bo and she left.")], quota=2, validations=2)
    for last in ("DO(ne2)", "NR"):
        Bot(project).play(lambda task, last=last: last if task["item"]["text"] == "she" else "DN", limit=3)
    Opening.objects.filter(interpretation__answer="NR").delete()  # So that the link comes first.
    me.start()
    me.sees("she was mentioned before, as Bo.")
    assert (me.marked("target"), me.marked("linked")) == ("she", "Bo")
    me.audit()
    me.use("Disagree", "d")
    me.use("Add your own answer", "o")
    me.pick("Bo", "2", "ArrowLeft")
    me.sees("That is the answer that you disagreed with.")
    expect(me.page.locator("#send")).to_be_disabled()
    me.pick("Ann", "ArrowLeft")
    me.send()
    assert (Validation.objects.get().agree, Annotation.objects.get(prompted=True).interpretation.answer) == (
        False,
        "DO(ne1)",
    )


def test_highlights_cover_the_right_words_in_any_script_and_skips_keep_their_reason(me):
    text = "💩 👩‍👩‍👧 Ann\r\nmet cafe\u0301 <b>Bo</b> שלום Cy."
    anaphora_project(text)
    me.start()
    assert (me.marked("target"), me.page.locator(".passage").text_content()) == ("Ann", text)
    me.use("Comment", "c")
    me.page.get_by_label("Only the project's team").fill("Odd text")
    me.use("Send comment", "Control+Enter")
    me.sees("Your comment is with")
    me.use("Skip", "s")
    me.use("The highlight covers the wrong words", role="radio")
    me.audit()
    me.page.locator("#skip [value=yes]").tap() if me.touch else me.page.keyboard.press("Enter")
    expect(me.page.locator(".passage .target")).to_have_text("Bo")
    assert (Skip.objects.get().reason, Comment.objects.get().text) == ("parse_error", "Odd text")


def test_in_a_long_text_the_words_stay_put_and_a_far_phrase_can_be_reached(me):
    new_project("anaphora", [passage("long", "Zed " + "walked on and on, far away. " * 1700 + "Bo saw him.")])
    me.start()
    me.use("Something new", "1")
    me.send()
    expect(me.page.locator(".passage .target")).to_be_in_viewport()
    place = me.page.locator(".passage span").last.bounding_box()
    me.use("Something new", "1")
    me.send()
    assert me.page.locator(".passage .target").bounding_box() == place
    me.use("Mentioned before", "2", "f")
    me.page.get_by_label("Find a phrase").fill("ze")
    me.use("Zed", "Enter")
    expect(me.page.locator(".passage .linked")).to_be_in_viewport()
    me.sees("Back to the phrase")
    me.use("Back to the phrase", "b")
    expect(me.page.locator(".passage .target")).to_be_in_viewport()
    me.send()
    assert answers()[-1] == "DO(ne1)"
