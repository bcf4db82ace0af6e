"""The admin's actions, each with the jobs and the recomputation that follow from it."""

from django.contrib.auth.models import User

from benchmarks.corners.admin import PROJECT
from benchmarks.corners.inputs import VETERAN
from benchmarks.corners.probe import Probe, Visitor
from benchmarks.corners.timings import Sort
from crowdgame.admin.configuration import SECTIONS
from crowdgame.admin.forms.project import SettingsForm
from crowdgame.jobs.handling import REPORTS


def run(probe: Probe) -> None:
    owner = Visitor(probe, PROJECT, "owner", Sort.ADMIN_PAGE)
    for step in (_review, _export, _edit, _configure, _accounts, _copy_and_delete):
        step(probe, owner)


def _review(probe: Probe, owner: Visitor) -> None:
    names, tags = probe.names, probe.kind.free_text
    owner.post("items/{item}/gold/", {"answer": names["answer"], "then": "review"})
    owner.post("review/withdraw/", {"reviews": names["review"]})
    owner.post("comments/resolve/", {"comments": names["comment"]})
    owner.post("held/names/{player}/", {"decision": "cleared"})
    status = 302 if tags else 404
    owner.post("held/tags/{interpretation}/", {"decision": "cleared"}, status)
    owner.post("tags/{interpretation}/verdict/", {"verdict": "useful"}, status)
    probe.work("reviews")
    owner.post("tags/accept/", {"precision": 50}, status)
    probe.work("accept tags in bulk")
    owner.post("terms/", {"file": probe.upload("terms.csv")}, status)
    probe.work("replace the term list")
    owner.post("verdict-words/", {}, status)
    for override in ("exclude", "reinstate"):  # Each marks every item that the player has answered.
        owner.post("players/{player}/override/", {"override": override}, note=override, sort=Sort.BULK)
        probe.work(f"{override} the busiest player")


def _export(probe: Probe, owner: Visitor) -> None:
    for name in probe.names["formats"]:
        owner.post("exports/", {"format": name, "answers": "best", "min_confidence": 0}, note=name)
        probe.work(f"export {name}")
    owner.read("jobs/{job}/ jobs/{job}/status/")
    owner.get("jobs/{job}/download/", sort=Sort.BULK)
    owner.post("jobs/{job}/delete/")
    for report in REPORTS:
        if probe.kind.free_text or report != "usefulness":
            owner.post("reports/", {"action": report}, note=report)
            probe.work(f"report {report}")
            owner.get("jobs/{job}/", note=report)


def _edit(probe: Probe, owner: Visitor) -> None:
    status = 302 if probe.kind.shared_document else 404
    owner.post("documents/{document}/add/", {"start": 2, "end": 3}, status)
    owner.post("items/{item}/edges/", {"start": 11, "end": 14}, status)
    owner.post("items/{item}/hide/")
    probe.work("edit a document")
    owner.post("start/training/", {"count": 1})
    owner.post("documents/roles/", {"documents": probe.names["document"], "role": "control"})
    probe.work("change documents' roles")


def _configure(probe: Probe, owner: Visitor) -> None:
    probe.project.refresh_from_db()
    form = SettingsForm(project=probe.project, names=" ".join(SECTIONS.values()).split())
    settings = {field.name: field.value() for field in form if field.value() is not None}
    owner.post("settings/", settings | {"name": "Renamed"})
    owner.post("start/instructions/", settings | {"instructions": "Read *carefully*."})
    owner.post("start/markdown/", {"text": "Read *carefully*."}, 200)
    owner.post("start/policy/", {"policy": "optimised"})
    probe.work("change the policy")
    owner.post("start/launch/", {"public": "on", "open": "1"})
    owner.post("state/", {"state": "paused"})
    owner.post("invitation/")
    owner.post("try/")
    owner.post("team/", {"username": "bystander", "role": "reviewer"})
    probe.names["member"] = probe.project.members.get(role="reviewer").pk
    owner.post("team/{member}/remove/")


def _accounts(probe: Probe, owner: Visitor) -> None:
    owner.post("/admin/token/", status=200)
    root = Visitor(probe, "/admin/", "root")
    root.post("auth/user/{account}/change/", {"username": "bystander", "is_active": "on"})
    probe.names["veteran"] = User.objects.get(username=VETERAN).pk
    root.post("auth/user/{veteran}/delete/", {"post": "yes"})
    root.post("logout/", status=200)


def _copy_and_delete(probe: Probe, owner: Visitor) -> None:
    owner.post("clone/", {"name": "Copy", "corpus": "on"})
    probe.work("copy the material")
    owner.post("/admin/start/", {"name": "New", "kind": probe.kind.name, "language": "en"})
    new = Visitor(probe, "/admin/projects/new/", "owner", Sort.ADMIN_PAGE)
    new.post("imports/", {"files": probe.upload("material.zip"), "role": "corpus"})
    probe.work("preview new material")
    new.get("jobs/{job}/")
    new.post("imports/{job}/", {"role": "corpus", "import": "1"})
    probe.work("import new material")
    owner.post("delete/", {"slug": probe.project.slug})
    probe.work("delete the project")
