"""`backup` and `restore` as commands, between the two databases."""

import stat

from tests.crowdgame.backups.conftest import BACKUPS
from tests.rig.site import Site

FACTS = """
from django.conf import settings
from django.db import transaction
from annotation.models import Player, Project
from tests.fixtures.facts import everything
value = everything() | {"key": settings.SECRET_KEY}
value["next id"] = Player.objects.create(project=Project.objects.first()).pk
Player.objects.filter(pk=value["next id"]).delete()
"""


def test_a_site_moves_to_postgresql_and_back_with_nothing_lost(site, postgres, tmp_path):
    site.run("restore", BACKUPS[-1])
    expected = site.python(FACTS)
    # The first move keeps its home and so its uploads; the second starts from nothing.
    moves = [Site(tmp_path, DATABASE_URL=postgres.url), Site(tmp_path / "back")]
    for source, target in zip([site, moves[0]], moves, strict=True):
        source.run("backup", tmp_path / "site.zip")
        assert stat.S_IMODE((tmp_path / "site.zip").stat().st_mode) == 0o600
        assert "Restored 3 projects" in target.run("restore", tmp_path / "site.zip").stderr
        expected["next id"] += 1
        assert target.python(FACTS) == expected

    database = tmp_path / "back" / "home" / "db.sqlite3"
    assert "is not a backup" in target.run("backup", database, check=False).stderr
    assert database.read_bytes().startswith(b"SQLite")
