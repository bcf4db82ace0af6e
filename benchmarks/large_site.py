"""The API, backup, restore and the bundle on a large synthetic project.

    python -m benchmarks.large_site [--items N] [--postgres URL] [STEP]...

Each item has one document, interpretation, annotation and result, written straight into the database.
Times are CPU seconds of crowdgame's own process, so on PostgreSQL they leave out the server's.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STEPS = ("api", "backup", "bundle")
PLAYERS = 5000


def fill(items: int) -> None:
    from django.db import transaction

    from annotation import sql
    from annotation.models import Annotation, Comment, Document, Interpretation, Item, Player, Project
    from validation.models import Result, Review

    project = Project.objects.create(slug="big", name="Big", kind="choice", labels=["A", "B"]).pk
    tables = {
        Document: lambda n: {"id": n, "key": f"row{n}", "text": f"The text of row number {n}."},
        Item: lambda n: {"id": n, "document_id": n, "key": f"row{n}"},
        Interpretation: lambda n: {"id": n, "item_id": n, "answer": "AB"[n % 2], "annotations": 1},
        Annotation: lambda n: {
            "item_id": n,
            "interpretation_id": n,
            "player_id": n % PLAYERS + 1,
            "at": 1e9 + n,
        },
        Result: lambda n: {
            "item_id": n,
            "answers": f'["{"AB"[n % 2]}"]',
            "state": "provisional",
            "decisions": 1,
        },
        Review: lambda n: {"item_id": n * 10, "interpretation_id": n * 10, "verdict": True},
        Comment: lambda n: {"item_id": n * 10, "player_id": 1, "text": "Hard.", "at": 1e9 + n},
    }
    with transaction.atomic():
        Player.objects.bulk_create(Player(pk=n + 1, project_id=project) for n in range(PLAYERS))
        for model, row in tables.items():
            for some in sql.chunks(
                range(1, 1 + (items // 10 if model in (Review, Comment) else items)), 20_000
            ):
                sql.insert_many(model, ("project_id", *row(1)), [(project, *row(n).values()) for n in some])
    if sql.postgres():
        sql.run("ANALYZE")


def api(items: int) -> None:
    from base64 import b64encode

    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from rest_framework.authtoken.models import Token

    user = User.objects.get_or_create(username="root", is_superuser=True)[0]
    token = Token.objects.get_or_create(user=user)[0]
    client = Client(headers={"Authorization": f"Token {token.key}", "Host": "localhost"})
    client.get("/api/v1/projects")
    late, cursor = items - 10, b64encode(f"p={items - 500}".encode()).decode()
    addresses = f"""
        documents documents?cursor={cursor} documents?key=row{late} documents?role=training
        items items?limit=1000 items?cursor={cursor} items?document={late} items?key=row{late} items?hidden=true
        items?untouched=true items/{late} items/{late}/annotations
        results results?cursor={cursor} results?state=provisional results?state=ambiguous results?document={late}
        results?disputed=true interpretations interpretations?cursor={cursor} interpretations?item={late}
        interpretations?held=true reviews reviews?item={late} comments comments?item={late} players jobs progress
    """
    for address in addresses.split():
        started, cpu = time.perf_counter(), time.process_time()
        with CaptureQueriesContext(connection) as queries:
            response = client.get(f"/api/v1/projects/big/{address}")
        assert response.status_code == 200, response.content
        cpu, wall = 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - started)
        print(f"{address:45} {cpu:6.0f} ms CPU {wall:6.0f} ms {len(queries):3} queries", flush=True)


def command(*arguments: object, **environment: str) -> None:
    child = subprocess.Popen(
        [sys.executable, "-m", "crowdgame", *map(str, arguments)], env=os.environ | environment
    )
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    print(
        f"{arguments[0]}: {usage.ru_utime + usage.ru_stime:.1f} s CPU, {usage.ru_maxrss // 1024} MB",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", metavar="STEP", default=STEPS, help=", ".join(STEPS))
    parser.add_argument("--items", type=int, default=1_000_000)
    parser.add_argument("--postgres", metavar="URL", help="an empty database to restore into as well")
    parser.add_argument("--home", help="keep the site here, and use it again next time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        os.environ["CROWDGAME_HOME"] = arguments.home or str(folder / "site")
        os.environ["DJANGO_SETTINGS_MODULE"] = "crowdgame.settings"
        from crowdgame.database import prepared

        with prepared():
            from annotation.models import Project

            if not Project.objects.exists():
                fill(arguments.items)
            if "api" in arguments.steps:
                api(arguments.items)
        if "backup" in arguments.steps:
            command("backup", backup := folder / "backup.zip")
            print(f"The backup takes {backup.stat().st_size >> 20} MB.")
            command("restore", backup, CROWDGAME_HOME=str(folder / "copy"), DATABASE_URL="")
            if arguments.postgres:
                moved = {"CROWDGAME_HOME": str(folder / "moved"), "DATABASE_URL": arguments.postgres}
                command("restore", backup, **moved)
                command("backup", backup, **moved)
        if "bundle" in arguments.steps:
            command("export", "big", "--format", "bundle", "--output", folder / "bundle.zip")
            command("verify", folder / "bundle.zip")


if __name__ == "__main__":
    main()
