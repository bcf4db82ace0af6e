"""What the guided start does for a newcomer's likely slips and needs."""

import pytest

from annotation.models import Project
from crowdgame import projects
from tests.crowdgame.admin.desk import Desk
from tests.projects import crowd, load, result, rows


def test_labels_typed_on_one_line_are_refused_while_the_project_is_a_draft(owner):
    projects.configure(owner.project, {"state": "draft"})
    before = owner.project.labels
    assert "each on a line of its own" in owner.post("instructions", labels="good, bad").text
    assert Project.objects.get().labels == before


def test_three_colleagues_who_differ_can_finish_an_item(owner):
    owner.post("policy", policy="six", quota=3, validations=0)
    crowd(owner.project, "A", "A", "B")
    assert (result(owner.project).state, result(owner.project).answers) == ("closed", ["A"])


@pytest.mark.parametrize(("host", "warned"), [("127.0.0.1:8000", True), ("crowd.example.org", False)])
def test_a_link_that_nobody_else_can_open_says_so(owner, settings, host, warned):
    settings.ALLOWED_HOSTS = ["127.0.0.1", "crowd.example.org"]
    page = owner.client.get(owner.url("launch"), headers={"Host": host}).text
    assert (f"//{host}/p/p/" in page, "only on this computer" in page) == (True, warned)


def test_a_curator_chooses_the_column_of_the_artist():
    desk = Desk(Project.objects.create(slug="t", name="T", kind="tagging"))
    job = desk.preview("art.csv", "id,title,image,Autore\n1,Sea,https://example.org/1.jpg,Morisot\n")
    for _ in ("to preview the choice", "to import"):
        desk.run("confirm", job.pk, role="corpus", column_creator="Autore", **{"import": ""})
    assert desk.project.documents.get().data["creator"] == "Morisot"


def test_the_list_of_items_shows_a_training_items_gold(owner):
    load(owner.project, rows(1, "lesson", gold=lambda n: "B"), role="training")
    assert "<td>B</td>" in owner.read("items")
