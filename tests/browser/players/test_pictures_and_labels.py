import io

from PIL import Image
from playwright.sync_api import expect

from annotation.models import Annotation, Interpretation, Moderation, Player
from crowdgame.formats.records import DocumentRecord, ItemRecord
from tests.browser.players.detective import answers
from tests.projects import choice_project, crowd, new_project
from validation.models import Validation


def pictured(key, **fields):
    picture = io.BytesIO()
    Image.new("RGB", (80, 60), "teal").save(picture, "PNG")
    return DocumentRecord(key, picture=picture.getvalue(), items=[ItemRecord(key)], **fields)


def test_tags_are_added_mended_kept_over_a_reload_and_sent(me):
    data = {"credit": "Gift of the maker", "rights": "Public domain"}
    project = new_project("tagging", [pictured("a", title="Harbour", data=data)], licence="CC BY 4.0")
    crowd(project, ["lighthuose"])
    Interpretation.objects.update(suggestion="lighthouse")
    me.start()
    me.sees("Gift of the maker · Public domain")
    me.sees("You give your tags under CC BY 4.0.")
    field = me.page.get_by_label("Type a tag")
    field.fill("Boat, boat, oops,")
    me.use("Remove oops")
    field.fill("lighthuose")
    me.use("Add", "Enter")
    me.sees("Did you mean")
    me.audit()
    me.use("lighthouse", "Escape", "m")
    me.page.reload()
    me.ready()
    fitted = me.page.locator(".frame img").bounding_box()["width"]
    me.use("Zoom in", "Escape", "+")
    assert me.page.locator(".frame img").bounding_box()["width"] > 1.5 * fitted
    field.fill("<i>sea</i>")
    me.use("Send", "Control+Enter")
    me.sees("All done")
    assert answers()[1:] == ["boat", "lighthouse", "<i>sea</i>"]
    assert Annotation.objects.filter(typed="Boat").exists()


def test_an_offensive_tag_is_reported_and_another_is_upvoted(me):
    crowd(new_project("tagging", [pictured("a")], quota=1, policy="optimised"), ["insult", "boat"])
    me.start()
    first = me.page.inner_text("#claim strong")
    me.use("Report", "r")
    me.page.locator("#report [value=yes]").tap() if me.touch else me.page.keyboard.press("Enter")
    expect(me.page.locator("#claim strong")).not_to_have_text(first)
    me.ready()
    expect(me.page.get_by_role("button", name="Disagree")).to_have_count(0)
    me.use("Upvote", "a")
    me.audit()
    me.send()
    assert Interpretation.objects.get(moderation=Moderation.REPORTED).answer == first
    assert Validation.objects.get().agree


def test_one_of_many_labels_is_found_for_a_picture_with_right_to_left_text(me):
    labels = [f"Label {n}" for n in range(200)] + ["Café"]
    new_project("choice", [pictured("a", text="مرحبا بالعالم")], labels=labels)
    me.start()
    expect(me.page.locator("#context")).to_have_css("direction", "rtl")
    expect(me.page.locator("#send")).to_be_in_viewport()
    me.page.get_by_label("Search the labels").fill("cafe")
    me.use("Café", "Enter")
    me.audit()
    me.send()
    assert answers() == ["Café"]


def test_a_kiosk_hands_over_to_the_next_visitor(me):
    choice_project(labels=("Saw it", "Heard it"))
    me.start()
    me.use("Saw it", "1")
    me.send()
    me.sees("row1")
    me.use("Next visitor", "v")
    me.use("Start afresh", "Enter")
    me.sees("row0")
    assert Player.objects.count() == 2


def test_the_questionnaire_is_offered_once_the_player_has_settled_in(me):
    choice_project(5, ("Yes", "Nope"), ask_profile=True)
    me.start()
    for _ in range(3):
        expect(me.page.locator("#invite")).to_be_hidden()
        me.use("Yes", "1")
        me.send()
    me.sees("A few optional questions")
    me.use("Not now")
    expect(me.page.locator("#invite")).to_be_hidden()


def test_a_newcomer_is_offered_the_briefing_and_then_sees_all_of_twelve_labels(me):
    choice_project(2, [f"Team {n}" for n in range(1, 13)], instructions="Pick the right team.")
    me.start()
    me.use("Read it")
    me.sees("Pick the right team.")
    me.use("Close", "Escape")
    expect(me.page.get_by_role("button", name="Team 12")).to_be_in_viewport(ratio=1)
    me.use("Team 2", "2")
    me.send()
    me.page.reload()
    me.sees("row1")
    expect(me.page.locator("#briefing")).to_have_count(0)
