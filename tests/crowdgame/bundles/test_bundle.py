import csv
import hashlib
import io
import json
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from PIL import Image

from annotation.models import Annotation, Player
from crowdgame import jobs
from crowdgame.bundles.verification import verify
from crowdgame.exports import bundle_lines
from crowdgame.exports.corpus import ExportOptions
from crowdgame.exports.service import export
from crowdgame.formats.records import BadFile, DecisionRecord, DocumentRecord, ItemRecord, ReviewRecord
from crowdgame.work.pending import bring_up_to_date
from reputation.standings import set_override
from tests.crowdgame.backups.test_saving import meanwhile
from tests.crowdgame.formats.made_files import zipped_again
from tests.projects import (
    Bot,
    anaphora_project,
    choice_project,
    crowd,
    load,
    new_project,
    rows,
    tagging_project,
)
from validation.policy import PRESETS
from validation.reliability import Parameters
from validation.reviews import give_verdicts, review

pytestmark = pytest.mark.django_db

GAMES = {
    "choice": (lambda **own: choice_project(6, **own), "AAAB"),
    "anaphora": (
        lambda **own: anaphora_project("Ann met Bo and she thanked him.", **own),
        ["DN", "DN", "NR"],
    ),
    "tagging": (
        lambda **own: tagging_project(2, **own),
        ["Boat", ["boats", "sea"], ["sea", "fog"], "dusk", "oar"],
    ),
}


def played(kind, preset):
    """With an excluded player, a review, and validations that bring answers of their own."""
    make, answers = GAMES[kind]
    project, dice = make(policy=preset, quota=3, validations=2), random.Random(1)

    def move(task):
        other = dice.choice(answers)
        if kind == "anaphora" and task["item"]["text"] in ("she", "him"):
            other = dice.choice(["DO(ne1)", "DO(ne2)"])
        if task["mode"] == "annotate":
            return {"answer": other}
        shown = task["interpretation"].lower()
        return {"agree": True} if shown in str(other).lower() else {"agree": False, "answer": other}

    bots = [Bot(project) for _ in range(6)]
    for bot in bots:
        bot.play(move)
    set_override(bots[1].player, "exclude")
    review(project.items.earliest("pk"), None, answers[-1])
    bring_up_to_date(project.pk)
    return project


def bundled(project, folder, **options):
    with (folder / "bundle.zip").open("wb") as stream:
        export(project, "bundle", stream, ExportOptions(**options))
    return folder / "bundle.zip"


def files(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def lines(path, name):
    return [json.loads(line) for line in files(path)[name].splitlines()]


def rewritten(path, name, change, checksum=True):
    content = files(path)
    content[name] = change(content[name])
    if checksum:
        manifest = json.loads(content["manifest.json"])
        manifest["files"][name] = hashlib.sha256(content[name]).hexdigest()
        content["manifest.json"] = json.dumps(manifest)
    with zipfile.ZipFile(path.with_name("changed.zip"), "w") as archive:
        for each in content.items():
            archive.writestr(*each)
    return path.with_name("changed.zip")


@pytest.mark.parametrize(
    ("kind", "preset"), [(k, p) for k in GAMES for p in PRESETS if (k, p) != ("tagging", "adaptive")]
)
def test_a_bundle_holds_the_live_results_and_they_recompute_exactly(kind, preset, tmp_path):
    project = played(kind, preset)
    path = bundled(project, tmp_path)
    report = verify(path)
    assert (report.differences, report.rounded, report.items) == ([], 0, project.items.count())
    assert report.decisions == project.annotation_set.count() + project.validation_set.count()
    columns = ("answers", "confidence", "state", "decisions")
    live = {key: list(rest) for key, *rest in project.results.values_list("item__key", *columns)}
    assert {line["item"]: [line[name] for name in columns] for line in lines(path, "results.jsonl")} == live
    assert ("model.npz" in files(path)) == (preset == "adaptive")
    table = io.BytesIO()
    export(project, "csv", table)
    assert files(path)["results.csv"] == table.getvalue()


def test_export_options_are_part_of_what_is_recomputed(tmp_path):
    project, seen = played("choice", "six"), set()
    for options in (
        {},
        {"rule": "A"},
        {"rule": "model"},
        {"answers": "gold"},
        {"answers": "crowd"},
        {"min_confidence": 0.99},
    ):
        path = bundled(project, tmp_path, **options)
        assert verify(path).differences == []
        seen.add(files(path)["results.jsonl"])
    assert len(seen) >= 5


def test_the_command_needs_neither_django_nor_a_database(tmp_path):
    path = bundled(played("anaphora", "adaptive"), tmp_path)
    code = "import sys; sys.modules['django'] = None; from crowdgame.cli import main; main()"

    def run(bundle):
        return subprocess.run([sys.executable, "-c", code, "verify", bundle], capture_output=True, text=True)

    assert "They match exactly" in run(path).stdout
    refusal = run(rewritten(path, "players.jsonl", lambda content: content.replace(b"true", b"false")))
    assert (refusal.returncode, "does not verify" in refusal.stderr) == (1, True)


def test_any_change_to_what_results_rest_on_is_found(tmp_path):
    path = bundled(played("choice", "adaptive"), tmp_path)

    def reversed_lines(content):
        return b"".join(reversed(content.splitlines(keepends=True)))

    for name, change in (
        ("decisions.jsonl", lambda content: content.replace(b'"answer":"B"', b'"answer":"C"')),
        ("decisions.jsonl", reversed_lines),
        ("players.jsonl", reversed_lines),  # Each then has another's skills in the model.
        ("reviews.jsonl", lambda content: b""),
        ("results.jsonl", lambda content: content.partition(b"\n")[2]),
        ("policy.json", lambda content: content.replace(b'"quota": 3', b'"quota": 1')),
        ("agreement.json", lambda content: content.replace(b'"raw": 0.', b'"raw": 1.')),
    ):
        assert verify(rewritten(path, name, change)).different, name
    changed = rewritten(path, "results.csv", lambda content: content + b"x", checksum=False)
    assert verify(changed).differences == ["results.csv has changed since it was exported."]


def test_a_file_that_is_no_bundle_or_a_newer_one_is_refused_with_the_cause(tmp_path):
    path = bundled(played("choice", "six"), tmp_path)
    with pytest.raises(BadFile, match=r"decisions\.jsonl, line 1: This is not valid JSON"):
        verify(rewritten(path, "decisions.jsonl", lambda content: b"{" + content))
    with pytest.raises(BadFile, match="newer crowdgame"):
        verify(
            rewritten(path, "manifest.json", lambda text: text.replace(b'n": 1', b'n": 2'), checksum=False)
        )
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(BadFile, match="damaged"):
        verify(path)


def test_nothing_but_pseudonyms_says_who_took_part(tmp_path):
    item = ItemRecord("row", decisions=[DecisionRecord("worker-name", "A", meta={"address": "meta-value"})])
    item.reviews.append(ReviewRecord("expert-name", "A"))
    item.data = {"masxml": {"same_entity": [{"user_id": "expert-name"}]}}
    project = new_project(
        "choice", [DocumentRecord("row", items=[item]), *rows(2)], labels=["A", "B"], policy="adaptive"
    )
    user = User.objects.create_user("account-name")
    Player.objects.create(pk=987_654, project=project, user=user, name="shown-name", participant="paid-id")
    project.players.update(profile={"income": "profile-value"})
    Bot(project, user).play(lambda task: {"answer": "A", "comment": "comment-text"})
    review(project.items.latest("pk"), user, "B")
    bring_up_to_date(project.pk)

    path = bundled(project, tmp_path)
    everything = b"".join(files(path).values()).decode("latin-1")
    private = (
        "worker-name meta-value expert-name account-name shown-name paid-id profile-value comment-text staff-"
    )
    secrets = [
        *private.split(),
        "987654,",
        project.invitation,
        *project.players.values_list("token", flat=True),
    ]
    assert [each for each in secrets if each in everything] == []
    assert set(Parameters.from_bytes(files(path)["model.npz"]).players) == {0, 1}
    assert {line["turn"] for line in lines(path, "decisions.jsonl")} == {None, 1}
    assert b"profile-value" in files(bundled(project, tmp_path, profiles=True))["players.jsonl"]


def test_the_card_shows_raw_agreement_beside_alpha_and_keeps_markup_as_text(tmp_path):
    def row(n):
        decisions = [DecisionRecord(f"x{n}", "A"), DecisionRecord(f"y{n}", "B" if n < 2 else "A")]
        return DocumentRecord(
            f"r{n}", items=[ItemRecord(f"r{n}", decisions=decisions, reviews=[ReviewRecord("model", "A")])]
        )

    project = new_project(
        "choice", map(row, range(20)), name="<b>[x](y)\n# Hi", instructions="<script>\n</script>"
    )
    content = files(bundled(project, tmp_path))
    card = content["README.md"].decode()
    # α = 1 − 39·4 / (2·38·2), and κ = (0.9 − 0.905) / 0.095. The two ties earn half each against the reviews.
    assert "| 20 | 0.900 | -0.026 | -0.053 |" in card
    assert json.loads(content["agreement.json"])["crowd_with_reviews"] == {
        "units": 20,
        "raw": 0.95,
        "kappa": 0,
    }
    assert card.startswith("# Data card: \\<b\\>\\[x\\](y) \\# Hi\n")
    assert "\n    <script>\n    </script>" in card


def test_pictures_come_along_and_a_tag_accepted_in_bulk_is_no_review(tmp_path, settings):
    settings.MEDIA_ROOT, picture = tmp_path, io.BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    project = new_project(
        "tagging", [DocumentRecord("art", picture=picture.getvalue(), items=[ItemRecord("art")])]
    )
    crowd(project, "boat", "boat")
    give_verdicts(project.pk, None, project.interpretations.values_list("item", "pk"), True, bulk=True)
    path = bundled(project, tmp_path)
    assert verify(path).differences == []
    assert files(path)[lines(path, "documents.jsonl")[0]["image"]] == picture.getvalue()
    (tag,) = lines(path, "results.jsonl")[0]["interpretations"]
    assert (tag["state"], tag["verdict"]) == ("accepted_in_bulk", None)
    assert json.loads(files(path)["agreement.json"])["crowd_with_reviews"]["units"] == 0


@pytest.mark.django_db(transaction=True)
def test_a_bundle_made_by_a_job_during_play_shows_one_moment(monkeypatch):
    project, load_cases = choice_project(3), bundle_lines.load_cases
    first, _ = crowd(project, "A", "B")

    def interfere():
        crowd(project, "C")
        set_override(first.player, "exclude")
        load(project, rows(1, "later"))

    monkeypatch.setattr(bundle_lines, "load_cases", lambda *given: meanwhile(interfere) or load_cases(*given))
    job = jobs.start(project, None, "export", {"format": "bundle"})
    jobs.run(job.pk)
    job.refresh_from_db()
    assert job.state == "done", job.message
    path = Path(job.output.path)
    report = verify(path)
    assert (report.differences, report.items, report.decisions, Annotation.objects.count()) == ([], 3, 2, 3)
    assert next(csv.DictReader(io.StringIO(files(path)["results.csv"].decode())))["answer"] == "A|B"


def test_a_bundle_that_was_unpacked_and_zipped_again_verifies(tmp_path):
    crowd(project := choice_project(), "A", "B")
    export(project, "bundle", stream := io.BytesIO())
    (again := tmp_path / "again.zip").write_bytes(zipped_again(stream.getvalue()))
    report = verify(again)
    assert (report.decisions, report.differences) == (2, [])
