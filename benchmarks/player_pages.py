"""The time of each player page in a very large project, for a player with a very long history.

    python -m benchmarks.player_pages [--items 1000000] [--players 100000] [--answers 50000]

The rows are simulated and written straight into SQLite. "Cold" is with nothing in the cache.
"""

import argparse
import os
import statistics
import tempfile
import time

from crowdgame.database import prepared

PAGES = ("/", "/p/big/", "/p/big/play/", "/p/big/leaders/", "/p/big/me/", "/me/")


def build(items: int, players: int, answers: int) -> int:
    """Copy one row of each table many times over. Returns the id of the player with the long history."""
    from django.db import connection, transaction

    from annotation import sql
    from annotation.models import Document, Item, Player, Task
    from crowdgame.work.pending import catch_up
    from reputation.models import Standing
    from tests.projects import crowd, new_project, rows
    from validation.models import Result

    project = new_project("choice", rows(1), "big", labels=["A", "B"], quota=2)
    veteran, _ = crowd(project, "A", "A")
    catch_up(project.pk)

    def copy(model: type, first: int, last: int, **changes: str) -> None:
        meta = model._meta  # type: ignore[attr-defined]
        columns = [field.column for field in meta.concrete_fields]
        values = ({meta.pk.column: "n"} | changes).get
        connection.connection.execute(
            f"WITH RECURSIVE numbers(n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})"
            f" INSERT INTO {meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"
            f" SELECT {', '.join(values(each, connection.ops.quote_name(each)) for each in columns)}"
            f" FROM numbers, (SELECT * FROM {meta.db_table} LIMIT 1)"
        )

    with transaction.atomic():
        copy(Document, 2, items, key="n")
        copy(Item, 2, items, document_id="n")
        copy(Result, 2, items // 2)
        copy(Player, 3, players, token="n", pseudonym="n")
        copy(Standing, 3, players, points="n % 5000", week_points="n % 500")
        copy(Task, 3, answers, item_id="n", served="served - n * 300")
        sql.run("UPDATE annotation_task SET player_id = %s WHERE id > 2", [veteran.id])
    return int(veteran.id)


def measure(veteran: int) -> None:
    from django.core.cache import cache
    from django.test import Client

    from annotation.models import Player
    from crowdgame.play.identity import remember_guest

    client = Client(SERVER_NAME="localhost")
    session = client.session
    remember_guest(session, Player.objects.get(pk=veteran))
    session.save()

    def milliseconds(page: str) -> float:
        start = time.process_time()
        assert client.get(page).status_code == 200
        return 1000 * (time.process_time() - start)

    for page in PAGES:
        milliseconds(page)
        cache.clear()
        cold, warm = milliseconds(page), statistics.median(milliseconds(page) for _ in range(7))
        print(f"{page:18} cold {cold:5.0f} ms   then {warm:5.0f} ms of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=1_000_000)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--answers", type=int, default=50_000)
    arguments = parser.parse_args()
    os.environ.update(DJANGO_SETTINGS_MODULE="crowdgame.settings", DATABASE_URL="", REDIS_URL="")
    with tempfile.TemporaryDirectory() as os.environ["CROWDGAME_HOME"], prepared():
        measure(build(arguments.items, arguments.players, arguments.answers))


if __name__ == "__main__":
    main()
