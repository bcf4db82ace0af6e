"""The time and the queries of every admin page, on a simulated project of a million decisions.

    CROWDGAME_HOME=/tmp/admin-pages nice python -m benchmarks.admin_pages [--kind KIND] [--decisions N]

The project is built once, through the importer, and kept in that home.
"""

import argparse
import os
import random
import sys
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from statistics import median
from typing import Any

import django

from crowdgame.formats.records import CommentRecord, DecisionRecord, DocumentRecord, ItemRecord, ReviewRecord

TARGET_MS = 300
PLAYERS, PER_ITEM, MARKABLES = 2000, 6, 2500
WORDS = "dog cat horse river bridge tree portrait boat cloud mountain flower woman man church garden".split()


def _item(key: str, answers: list[str], number: int, chance: random.Random, **more: Any) -> ItemRecord:
    """Four answers in five are the first. One item in twenty has gold, and one in ten is left unfinished."""
    item = ItemRecord(key, **more)
    for player in chance.sample(range(PLAYERS), PER_ITEM - (number % 10 == 3)):
        at = datetime.now(UTC) - timedelta(days=25 * chance.random())
        answer = answers[0] if chance.random() < 0.8 else chance.choice(answers)
        item.decisions.append(DecisionRecord(f"bot{player}", answer, at=at, seconds=1 + 9 * chance.random()))
    if number % 20 == 0:
        item.reviews.append(ReviewRecord("simulated", answers[0]))
    if number % 100 == 0:
        item.comments.append(CommentRecord("bot1", text="A simulated comment."))
    return item


def _documents(kind: str, decisions: int) -> Iterator[DocumentRecord]:
    chance, items = random.Random(0), int(decisions / (PER_ITEM - 0.1)) + 1
    if kind != "anaphora":
        for n in range(items):
            answers = chance.sample(WORDS if kind == "tagging" else WORDS[:4], 4)
            item = _item(f"row{n}", answers, n, chance)
            if kind == "tagging" and item.reviews:
                item.reviews.append(ReviewRecord("simulated", item.decisions[-1].answer, n % 3 > 0))
            yield DocumentRecord(item.key, f"Row {n}", " ".join(chance.choices(WORDS, k=25)), items=[item])
        return
    for first in range(0, items, MARKABLES):  # Texts of 10,000 words.
        tokens = [[5 * n, 5 * n + 4] for n in range(4 * MARKABLES)]
        data = {"tokens": tokens, "sentences": list(range(0, len(tokens), 20)), "paragraphs": [0]}
        text = " ".join(word[:4].ljust(4, "s") for word in chance.choices(WORDS, k=len(tokens)))
        markables = [
            _item(
                f"ne{n + 1}",
                chance.sample(["DN", "NR", f"DO(ne{n or 2})"], 3),
                n,
                chance,
                data={"start": 4 * n, "end": 4 * n + 2, "head": 4 * n + 1},
            )
            for n in range(min(MARKABLES, items - first))
        ]
        yield DocumentRecord(f"text{first}", text=text, data=data, items=markables)


def _project(kind: str, decisions: int) -> Any:
    from annotation.models import Project
    from crowdgame.imports.service import ImportOptions, import_records

    slug = f"{kind}-{decisions}"
    project = Project.objects.filter(slug=slug, published__gt=0).first()
    if project is None:
        print(f"Building {slug}, once.", file=sys.stderr)
        project = Project(slug=slug, name=slug, kind=kind)
        import_records(project, [_documents(kind, decisions)], ImportOptions(settings={"state": "open"}))
    return project


def _addresses(project: Any) -> Iterator[str]:
    from annotation.kinds import KINDS
    from crowdgame.admin.routes import ROUTES
    from crowdgame.models import Job

    job = project.jobs.first() or Job.objects.create(project=project, action="import", state="done")
    item = project.items.order_by("pk")[20]
    ids = {
        "jobs": job.pk,
        "documents": item.document_id,
        "items": item.pk,
        "players": project.players.first().pk,
    }
    paths = [
        route.path.replace("<int:pk>", str(ids.get(route.path.split("/")[0])))
        for route in ROUTES
        if "GET" in route.methods
        and route.name != "download"
        and (not route.only_if or getattr(KINDS[project.kind], route.only_if))
    ]
    paths += [f"items/?view={view}" for view in ("closed", "uncertain", "disputed", "stalled")]
    paths += ["items/?page=500", "items/?q=absent", "documents/?q=absent", "documents/?role=training"]
    paths += [f"items/{item.pk}/?then=review", "players/?q=absent", "players/?order=rating"]
    yield "/admin/"
    yield from (f"/admin/projects/{project.slug}/{path}" for path in paths)


def measure(project: Any, repeats: int) -> float:
    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    owner = User.objects.get_or_create(username="benchmark", is_staff=True)[0]
    project.members.get_or_create(user=owner, role="owner")
    client, slowest = Client(SERVER_NAME="localhost"), 0.0
    client.force_login(owner)
    client.get("/admin/")  # Imports and templates.
    print(f"{'first':>6} {'median':>6} {'CPU':>5} {'queries':>7}  page (milliseconds)")
    for address in _addresses(project):
        walls, cpus = [], []
        for _ in range(repeats):
            with CaptureQueriesContext(connection) as queries:
                wall, cpu = time.perf_counter(), time.process_time()
                assert client.get(address, follow=True).status_code == 200, address
                walls.append(1000 * (time.perf_counter() - wall))
                cpus.append(1000 * (time.process_time() - cpu))
        slowest = max(slowest, median(walls))
        print(f"{walls[0]:6.0f} {median(walls):6.0f} {median(cpus):5.0f} {len(queries):7}  {address}")
    return slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kind", choices=("choice", "tagging", "anaphora"), default="choice")
    parser.add_argument("--decisions", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    if "CROWDGAME_HOME" not in os.environ:
        parser.error("Set CROWDGAME_HOME to a folder for the simulated project.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crowdgame.settings")
    from crowdgame.database import prepared

    django.setup()
    with prepared():
        slowest = measure(_project(arguments.kind, arguments.decisions), arguments.repeats)
    print(f"The slowest page takes {slowest:.0f} ms. The target is {TARGET_MS} ms.")
    sys.exit(slowest > TARGET_MS)


if __name__ == "__main__":
    main()
