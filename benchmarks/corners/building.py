"""Building a simulated site through the importer, with the traces that live play would have left."""

import json
import shutil
import time
from pathlib import Path

from django.contrib.auth.models import Group, User
from django.db import transaction
from django.db.models import F
from PIL import Image
from rest_framework.authtoken.models import Token

from annotation import sql
from annotation.models import Moderation, Project, Task
from benchmarks.corners.inputs import LABELS, VETERAN, Simulation
from crowdgame import cloning, pictures
from crowdgame.exports.service import formats_of
from crowdgame.imports.service import ImportOptions, import_records
from reputation.curation import set_terms

SLUG = "simulated"


def build(folder: Path, kind: str, decisions: int) -> None:
    """Fill `folder` with the site, files to upload, and last of all `facts.json`: the ids that requests name."""
    owner = User.objects.create_user("owner", is_staff=True)
    project = cloning.create(Project(slug=SLUG, name="Simulated", kind=kind), owner)
    settings = {"state": "open", "ask_profile": True, "paid_tasks": 1, "completion_code": "DONE"}
    settings["labels"] = LABELS if kind == "choice" else []
    simulation = Simulation(kind, decisions)
    import_records(project, [Simulation(kind, 400, seed=9).controls()], ImportOptions("control"))
    import_records(project, [simulation.documents()], ImportOptions(settings=settings))
    Simulation(kind, decisions, seed=10).write_material(folder / "material")
    shutil.make_archive(str(folder / "material"), "zip", folder / "material")
    terms = [(word, f"https://example.org/{word}") for word in simulation.words]
    (folder / "terms.csv").write_text("".join(f"{term},{uri}\n" for term, uri in [("term", "uri"), *terms]))
    Image.new("RGB", (800, 600), "teal").save(folder / "picture.png")
    with transaction.atomic():
        _add_people(project)
        _add_tasks(project)
        if kind == "tagging":
            set_terms(project, terms)
            some = project.interpretations.alias(lot=F("pk") % 200).filter(lot=0)
            some.update(moderation=Moderation.REPORTED)
    item = project.items.filter(verdicts__isnull=True).order_by("pk")[4]
    answer = item.interpretations.earliest("pk")
    facts = {
        "slug": SLUG,
        "formats": {name: each.suffix for name, each in formats_of(project).items()},
        "picture": pictures.store(project.pk, (folder / "picture.png").read_bytes()),
        "document": item.document_id,
        "key": item.key,
        "item": item.pk,
        "late": project.items.latest("pk").pk,
        "interpretation": answer.pk,
        "answer": answer.answer,
        "player": project.players.get(key=VETERAN).pk,
        "review": project.reviews.latest("pk").pk,
        "comment": project.comment_set.latest("pk").pk,
        "account": User.objects.get(username="bystander").pk,
        "group": Group.objects.create(name="Simulated").pk,
    }
    (folder / "facts.json").write_text(json.dumps(facts))


def _add_people(project: Project) -> None:
    User.objects.create_superuser("root")
    Token.objects.create(user=User.objects.create_user("bystander"))
    now, players = time.time(), list(project.players.order_by("pk"))
    for number, player in enumerate(players):
        player.name, player.joined, player.last_seen = player.key, now - 30 * 86_400, now - 60 * number
        player.simulated = player.listed = True  # Other imported players stay off the leaderboards.
        if player.key == VETERAN or number % 10 == 1:
            player.user, player.anonymous = User.objects.create(username=player.key), False
        elif number % 10 == 2:
            player.participant = f"paid{number}"
        elif number % 50 == 3:
            player.name_moderation = Moderation.REPORTED
        player.save()


def _add_tasks(project: Project) -> None:
    """Imported decisions have no tasks, but a player's history is made of them."""
    answers: dict[tuple[int, int, float], list[str]] = {}
    served: dict[tuple[int, int], float] = {}
    given = project.annotation_set.values_list("item", "player", "at", "interpretation__answer")
    for item, player, at, answer in given.order_by("at").iterator():
        answers.setdefault((item, player, served.setdefault((item, player), at)), []).append(answer)
    rows = [(*task, task[2], sql.as_json([sent, None, None])) for task, sent in answers.items()]
    sql.insert_many(Task, ("item_id", "player_id", "served", "expires", "sent"), rows)
