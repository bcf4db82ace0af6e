"""The disk space that an item and a decision take, with their indexes and all that follows from them.

python -m benchmarks.storage [--databases sqlite postgresql]
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.driving import labeller, site_on

ITEMS, PLAYERS = 4000, 16


def size():
    """Runs inside the site, as does `play`."""
    from annotation import sql

    if sql.postgres():
        sql.run("VACUUM")
        return sql.first("SELECT pg_database_size(current_database())")[0]
    return sql.first("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0]


def play():
    from annotation.models import Project
    from crowdgame.work.pending import catch_up
    from tests.projects import Bot

    project, decisions = Project.objects.get(slug="p"), 0
    crowd = [(Bot(project), labeller(number)) for number in range(PLAYERS)]
    while playing := [(bot, label) for bot, label in crowd if bot.task or bot.next()]:
        for bot, label in playing:
            given, shown = label(bot.task["item"]["text"]), bot.task.get("interpretation")
            bot.send(**{"answer": given} if shown is None else {"agree": given == shown})
        decisions += len(playing)
    catch_up(project.pk)
    return decisions


def measure(database):
    with tempfile.TemporaryDirectory() as folder, site_on(database, Path(folder)) as site:

        def inside(function):
            return site.python(f"from benchmarks.storage import {function}\nvalue = {function}()")

        site.choice_project(1, slug="first")
        empty = inside("size")
        site.choice_project(ITEMS)
        loaded, decisions, played = inside("size"), inside("play"), inside("size")
    print(
        f"{database:11}{(loaded - empty) / ITEMS:5.0f} bytes an item, its text aside;"
        f"{(played - loaded) / decisions:5.0f} bytes a decision ({decisions:,} decisions)"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--databases", nargs="+", default=["sqlite", "postgresql"])
    for each in parser.parse_args().databases:
        measure(each)
