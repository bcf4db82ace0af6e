import csv
import io

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from crowdgame.models import Job
from crowdgame.work import pending
from tests.crowdgame.api.conftest import account
from tests.projects import choice_project, crowd, tagging_project
from validation.reviews import review

pytestmark = pytest.mark.django_db


def upload(caller, content, name="rows.csv", **fields):
    return caller.post(
        "projects/p/imports", {"files": [SimpleUploadedFile(name, content)], **fields}, "multipart"
    )


@pytest.fixture
def owner():
    caller = account("ann", is_staff=True)
    caller.ok("post", "projects", {"slug": "p", "name": "P", "kind": "choice", "labels": ["A", "B"]})
    return caller


def test_an_upload_is_imported_and_comes_back_as_an_export(owner):
    started = upload(owner, "id;Satz\n7;Grüße\n".encode("utf-16"), column=["text=Satz"])
    assert (started.status_code, started["Location"]) == (202, started.json()["url"])
    assert owner.finished(started.json())["report"]["items"] == 1
    job = owner.finished(owner.ok("post", "projects/p/exports", {"format": "csv"}))
    download = owner.get(job["download"], HTTP_ACCEPT="text/csv")
    assert download["Content-Disposition"] == 'attachment; filename="p-csv.csv"'
    (row,) = csv.DictReader(io.StringIO(download.getvalue().decode()))
    assert (row["item"], row["text"]) == ("7", "Grüße")


def test_a_bad_file_fails_its_job_with_the_line_and_leaves_nothing(owner):
    job = owner.finished(upload(owner, b'{"id": 1, "text": "a"}\n{"id": two}\n', "rows.jsonl").json())
    assert (job["state"], job["download"]) == ("failed", None)
    assert job["message"].startswith("rows.jsonl, line 2")
    assert owner.rows("projects/p/items") == []
    assert default_storage.listdir("inputs") == ([], [])


def test_a_preview_imports_nothing_until_it_is_confirmed(owner):
    job = owner.finished(upload(owner, b"id,text\n1,a\n2,b\n", preview=True).json())
    assert (dict(job["report"]["counts"])["items"], owner.rows("projects/p/items")) == (2, [])
    owner.finished(owner.ok("post", f"{job['url']}/confirm"))
    assert len(owner.rows("projects/p/items")) == 2
    assert owner.post(f"{job['url']}/confirm").status_code == 409


def test_an_upload_past_the_limits_is_refused_before_it_is_stored(owner, settings):
    settings.MAX_UPLOAD_BYTES, settings.DATA_UPLOAD_MAX_NUMBER_FILES = 1 << 20, 2
    assert upload(owner, b"a" * (1 << 20)).status_code == 413
    files = [SimpleUploadedFile(f"{n}.csv", b"text\na\n") for n in range(3)]
    assert (
        "number of files" in owner.post("projects/p/imports", {"files": files}, "multipart").json()["detail"]
    )
    assert not Job.objects.exists()


def test_a_job_says_when_no_worker_will_take_it(owner):
    job = owner.ok("post", "projects/p/exports", {"format": "bundle"})
    assert job["stuck"]
    pending.beat(pending.SLOW)
    assert not owner.ok("get", job["url"])["stuck"]


def test_an_impossible_export_is_refused_at_once():
    owner = account("owner", tagging_project())
    assert "bundle" in [each["name"] for each in owner.ok("get", "projects/p/formats")]
    assert "Formats: csv" in owner.post("projects/p/exports", {"format": "conllu"}).json()["detail"]
    assert owner.post("projects/p/exports", {"format": "csv", "rule": "model"}).status_code == 400
    assert not Job.objects.exists()


def test_a_researcher_runs_a_report_and_deletes_their_own_export():
    project = choice_project(1)
    crowd(project, "A", "A")
    review(project.items.get(), None, "A")
    pending.catch_up(project.pk)
    caller = account("researcher", project)
    job = caller.ok("post", "projects/p/reports", {"report": "evaluate"})
    assert caller.ok("post", "projects/p/reports", {"report": "evaluate"})["id"] == job["id"]
    assert "100.0" in str(caller.finished(job)["report"]["tables"])
    export = caller.finished(caller.ok("post", "projects/p/exports", {"format": "decisions"}))
    stored = Job.objects.get(pk=export["id"]).output.name
    caller.ok("delete", export["url"])
    assert not default_storage.exists(stored)


def test_a_term_list_is_uploaded_and_bulk_acceptance_needs_a_model():
    project = tagging_project()
    owner, terms = (
        account("owner", project),
        SimpleUploadedFile("aat.csv", b"term,uri\nboat,https://example.org/1\n"),
    )
    assert (
        owner.finished(owner.ok("post", "projects/p/terms", {"file": terms}, format="multipart"))["state"]
        == "done"
    )
    assert project.terms.get().term == "boat"
    job = owner.finished(owner.ok("post", "projects/p/accept-tags", {"precision": 0.95}))
    assert job["message"] == "Accepted 0 tags."
