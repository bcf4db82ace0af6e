"""Every API endpoint. A job is only asked for here: `actions` times the work."""

from base64 import b64encode
from typing import Any

from django.contrib.auth.models import User
from rest_framework.authtoken.models import Token

from benchmarks.corners.probe import Probe, Visitor
from benchmarks.corners.timings import Sort
from crowdgame import jobs
from crowdgame.models import Job
from crowdgame.play import loop

ONE = "/api/v1/projects/{slug}"


def run(probe: Probe) -> None:
    owner = _caller(probe, f"{ONE}/", Token.objects.create(user=User.objects.get(username="owner")).key)
    for step in (_read, _play, _review, _ask_for_jobs, _manage):
        step(probe, owner)


def _caller(probe: Probe, base: str, token: str) -> Visitor:
    caller = Visitor(probe, base)
    caller.client.defaults["HTTP_AUTHORIZATION"] = f"Token {token}"
    return caller


def _read(probe: Probe, owner: Visitor) -> None:
    probe.names["cursor"] = b64encode(f"p={probe.names['late'] - 50}".encode()).decode()
    owner.get(ONE)
    owner.read("""
        /api/v1/projects /api/v1/schema /api/v1/docs progress members formats jobs
        documents documents?key=no-match documents?role=control documents/{document}
        items items?limit=1000 items?cursor={cursor} items?document={document} items?key={key} items?hidden=true
        items?untouched=true items?unreviewed=false items/{late} items/{item}/annotations items/{item}/validations
        results results?cursor={cursor} results?state=provisional results?state=ambiguous results?disputed=true
        results?document={document} results?max_confidence=0
        interpretations interpretations?cursor={cursor} interpretations?item={late} interpretations?held=true
        interpretations?answer=no-match interpretations/{interpretation}
        reviews reviews?item={late} reviews?reviewer=no-match reviews/{review}
        comments comments?item={late} comments?player={player} comments/{comment}
        players players?suspected=true players?key=no-match players/{player}
    """)
    owner.get("/api/v1/absent", 404)


def _move(probe: Probe, task: dict[str, Any]) -> dict[str, Any]:
    if task["mode"] == "validate":
        return {"agree": True}
    return {"answer": {"choice": "joy", "anaphora": "DN", "tagging": ["dog", "river"]}[probe.kind.name]}


def _play(probe: Probe, owner: Visitor) -> None:
    """As the player with the longest history, in both modes."""
    Visitor(probe, f"{ONE}/").post("join", status=200)
    veteran = probe.project.players.get(pk=probe.names["player"])
    player = _caller(probe, "/api/v1/tasks/{task}/", veteran.token)
    task = player.post(f"{ONE}/next", status=200).json()["task"]
    for mode in ("annotate", "validate"):
        while task["mode"] != mode:
            task = loop.answer(veteran.pk, task["id"], {"skip": True})["task"]
        probe.names["task"] = task["id"]
        player.get("document", note=mode)
        player.post("comment", {"text": "Hard."}, 204, note=mode)
        task = player.post("answer", _move(probe, task), 200, note=mode).json()["task"]
    player.post("report", status=204)
    probe.work("answers")


def _review(probe: Probe, owner: Visitor) -> None:
    names, cleared = probe.names, {"moderation": "cleared"}
    owner.post("reviews", {"item": names["item"], "answer": names["answer"]}, 201)
    owner.send("DELETE", "reviews/{review}", status=204)
    owner.send("PATCH", "comments/{comment}", {"resolved": True})
    owner.send(
        "PUT", "interpretations/{interpretation}/moderation", cleared, 200 if probe.kind.free_text else 400
    )
    owner.send("PUT", "players/{player}/moderation", cleared)
    texts = probe.kind.shared_document
    owner.post("items", {"document": names["document"], "start": 2, "end": 3}, 201 if texts else 400)
    owner.send("PUT", "items/{item}/span", {"start": 11, "end": 14}, 200 if texts else 400)
    owner.send("PATCH", "items/{item}", {"hidden": True})
    owner.send("PATCH", "documents/{document}", {"role": "control"})
    for override in ("exclude", "reinstate", "follow-profile"):
        owner.post(f"players/{{player}}/{override}", status=200, sort=Sort.BULK)


def _ask_for_jobs(probe: Probe, owner: Visitor) -> None:
    probe.names["job"] = owner.post("exports", {"format": "csv"}, 202).json()["id"]
    jobs.run(probe.names["job"])
    owner.get("jobs/{job}")
    owner.get("jobs/{job}/download", sort=Sort.BULK)
    owner.send("DELETE", "jobs/{job}", status=204)
    owner.post("reports", {"report": "evaluate"}, 202)
    status = 202 if probe.kind.free_text else 400
    owner.post("accept-tags", {"precision": 0.9}, status)
    owner.post("terms", {"file": probe.upload("terms.csv")}, status, multipart=True)
    upload = {"files": probe.upload("material.zip"), "preview": "true"}
    probe.names["job"] = owner.post("imports", upload, 202, multipart=True).json()["id"]
    probe.project.jobs.filter(action="preview").update(state=Job.State.DONE)
    owner.post("jobs/{job}/confirm", status=202)


def _manage(probe: Probe, owner: Visitor) -> None:
    owner.post("/api/v1/projects", {"slug": "new", "name": "New", "kind": probe.kind.name}, 201)
    owner.post("clone", {"slug": "copy", "corpus": True}, 201)
    owner.post("invitation", status=200)
    owner.post("trial", status=200)
    probe.names["member"] = owner.post("members", {"username": "bystander", "role": "reviewer"}, 201).json()[
        "id"
    ]
    owner.send("PATCH", "members/{member}", {"role": "researcher"})
    owner.send("DELETE", "members/{member}", status=204)
    owner.send("PATCH", ONE, {"policy": "optimised"})
    probe.names["decisions"] = owner.send("DELETE", ONE, status=409).json()["decisions"]
    owner.send("DELETE", ONE + "?decisions={decisions}", status=204)
