"""Uploads, exports and reports as background jobs."""

import csv
import io
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.models import Project
from crowdgame.exports.service import formats_of
from crowdgame.models import Job
from crowdgame.work import tasks
from tests.crowdgame.admin.desk import Desk, upload
from tests.projects import anaphora_project, choice_project, crowd, tagging_project

ASKED = {"answers": "best", "min_confidence": 0}


def test_a_preview_shows_the_rows_and_stores_nothing_until_it_is_confirmed(owner):
    job = owner.preview("more.csv", "id;text\na;First one\nb;Second one\n")
    assert "Second one" in owner.read("job", job.pk)
    assert owner.project.items.count() == 3
    job = owner.run("confirm", job.pk, role="corpus", **{"import": ""})
    assert (job.state, owner.project.items.count()) == ("done", 5)
    assert not default_storage.exists(job.inputs[0][0])


def test_a_preview_names_each_bad_line_and_offers_no_import(owner):
    job = owner.preview("bad.csv", "id,text\na,One\na,Other\nb,Two\nc,Three,surplus\n")
    assert [(each["file"], each["line"]) for each in job.report["errors"]] == [("bad.csv", 3), ("bad.csv", 5)]
    assert 'name="import"' not in owner.read("job", job.pk)


@pytest.mark.parametrize("zipped", [False, True])
def test_columns_with_unusual_names_are_chosen_and_previewed_before_the_import(owner, zipped):
    table, packed = "nr,frase\n7,Ciao a tutti\n", io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("it.csv", table)
    file = SimpleUploadedFile("it.zip", packed.getvalue()) if zipped else upload("it.csv", table)
    job = owner.run("imports", files=[file], role="corpus")
    assert job.report["errors"]
    assert job.report["header"] == ["nr", "frase"]
    chosen = {"role": "corpus", "column_id": "nr", "column_text": "frase", "import": ""}
    assert owner.run("confirm", job.pk, **chosen).action == "preview"
    owner.run("confirm", job.pk, **chosen)
    assert owner.project.documents.get(key="7").text == "Ciao a tutti"


def test_a_preview_warns_that_gold_keeps_corpus_items_from_players(owner):
    table = "text,gold\nOne,A\n"
    assert "Players are not asked" in owner.read("job", owner.preview("a.csv", table).pk)
    assert "Players are not asked" not in owner.read("job", owner.preview("a.csv", table, "training").pk)


def test_pasted_lines_become_items_exactly_as_typed(owner):
    lines = ['=1+1, "quoted"', "text", "Zoë; and more"]
    job = owner.run("imports", text="\r\n\r\n".join(lines), role="corpus")
    owner.run("confirm", job.pk, role="corpus", **{"import": ""})
    assert list(owner.project.documents.order_by("pk").values_list("text", flat=True))[3:] == lines


def test_an_upload_past_the_limit_is_refused_unread(owner, settings):
    settings.MAX_UPLOAD_BYTES = 1 << 20
    assert "1 MB" in owner.read("imports")
    response = owner.post("imports", files=[upload("big.csv", "text\n" + "x" * (1 << 20))], role="corpus")
    assert (response.status_code, Job.objects.count()) == (413, 0)
    assert not hasattr(response.wsgi_request, "_files")
    owner.client.logout()
    assert owner.post("imports", text="x" * (1 << 20)).status_code == 413


def test_with_no_worker_the_page_says_so_and_shows_no_spinner(owner):
    page = owner.post("exports", format="csv", **ASKED).text
    assert "No worker is running" in page
    assert "<progress" not in page
    job = Job.objects.get()
    tasks.sweep_slow()
    assert owner.get("job_status", job.pk).json()["phase"] == "done"
    assert "<progress" in owner.post("exports", format="csv", **ASKED).text


def test_a_job_whose_worker_died_fails_when_somebody_looks(owner):
    job = Job.objects.create(project=owner.project, action="export", state="running")
    assert "The worker stopped" in owner.read("job", job.pk)


def test_discarding_a_preview_deletes_its_upload(owner):
    job = owner.preview("more.csv", "text\nOne\n")
    owner.post("discard", job.pk)
    assert not Job.objects.exists()
    assert not default_storage.exists(job.inputs[0][0])


@pytest.mark.parametrize(
    ("build", "answer"), [(choice_project, "A"), (anaphora_project, "DN"), (tagging_project, "dog")]
)
def test_every_format_of_a_kind_downloads(build, answer):
    desk = Desk(build(), "researcher")
    crowd(desk.project, answer, answer)
    for name, format in formats_of(desk.project).items():
        response = desk.get("download", desk.run("exports", format=name, **ASKED).pk)
        assert response["Content-Disposition"] == f'attachment; filename="p-{name}{format.suffix}"'
        assert response.getvalue()


@pytest.mark.parametrize(
    ("options", "answer"),
    [({}, "C"), ({"answers": "crowd"}, "A"), ({"answers": "crowd", "min_confidence": 0.9}, "")],
)
def test_an_export_follows_the_choice_of_answers_and_the_floor(owner, options, answer):
    crowd(owner.project, "A", "A", "B")
    owner.post("gold", owner.item().pk, answer="C")
    job = owner.run("exports", format="csv", **ASKED | options)
    first = next(csv.DictReader(io.StringIO(owner.get("download", job.pk).getvalue().decode())))
    assert first["answer"] == answer


def test_reports_show_their_tables_and_chart(owner):
    crowd(owner.project, "A", "A", "B")
    owner.post("gold", owner.item().pk, answer="A")
    assert "A+Va-Vd" in owner.read("job", owner.run("reports", action="evaluate").pk)
    assert "<title>Quality against cost" in owner.read("job", owner.run("reports", action="what-if").pk)


def test_a_report_on_nothing_says_why():
    desk = Desk(Project.objects.create(slug="t", name="T", kind="choice"))
    assert "no recorded decisions" in desk.read("job", desk.run("reports", action="what-if").pk)
