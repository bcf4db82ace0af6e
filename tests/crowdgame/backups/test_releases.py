"""The backup of every release restores in this one."""

import json

import pytest
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.core.management import call_command

from annotation import sql
from annotation.models import Document, Player, Project
from crowdgame import jobs
from crowdgame.backups.restoring import restore
from crowdgame.backups.saving import save
from crowdgame.imports.batches import sweep_abandoned
from crowdgame.work.rebuild import rebuild
from tests.crowdgame.api.conftest import Caller
from tests.crowdgame.backups.conftest import BACKUPS
from tests.crowdgame.formats.made_files import zipped_again
from tests.fixtures import facts
from tests.fixtures.make_backup import PASSWORD, TEXTS
from validation.game import game_of


def test_there_is_a_backup_to_restore():
    assert BACKUPS


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.stem)
def test_a_released_backup_restores_and_the_site_carries_on(backup, settings):
    expected = json.loads(backup.with_suffix(".json").read_text())
    restore(backup)
    settings.SECRET_KEY = (settings.HOME / "secret_key").read_text().strip()
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]

    assert facts.results() == expected["results"]
    meals = Project.objects.get(slug="meals")
    assert [each.text for each in meals.documents.order_by("pk")[:4]] == TEXTS
    assert game_of(meals.pk).parameters.players
    assert default_storage.open(Document.objects.get(key="teal").image).read().startswith(b"\x89PNG")
    for project in Project.objects.all():
        rebuild(project)
    assert facts.results() == expected["results"]

    browser, owner, player = Caller(), Caller(expected["token"]), Caller(expected["player"]["token"])
    browser.cookies["sessionid"] = expected["session"]
    assert len(browser.rows("projects")) == len(owner.rows("projects")) == 3
    assert User.objects.get().check_password(PASSWORD)
    assert User.objects.get().has_perm("annotation.view_project")
    (export,) = owner.rows("projects/meals/jobs", action="export")
    assert b"Lovely bread." in owner.get(export["download"]).getvalue()
    assert player.ok("post", f"tasks/{expected['player']['task']}/answer", {"answer": "good"})["task"]
    assert Player.objects.create(project=meals).pk > expected["deleted_player"]

    sweep_abandoned()
    jobs.run(expected["waiting_job"])
    assert set(meals.documents.values_list("key", flat=True)) & {"unpublished", "m9"} == {"m9"}


def test_migrations_newer_than_a_backup_run_on_its_rows(tmp_path):
    """allauth's sixth migration turns email addresses to lower case."""
    call_command("migrate", "account", "0005", verbosity=0)
    try:
        user = User.objects.create_user("ann")
        sql.run(
            'INSERT INTO account_emailaddress (email, verified, "primary", user_id) VALUES (%s, TRUE, TRUE, %s)',
            ["Ann@Example.org", user.pk],
        )
        with (tmp_path / "old.zip").open("wb") as stream:
            save(stream)
        user.delete()
    finally:
        call_command("migrate", verbosity=0)
    restore(tmp_path / "old.zip")
    assert User.objects.get().emailaddress_set.get().email == "ann@example.org"


def test_a_backup_that_was_unpacked_and_zipped_again_restores(tmp_path):
    (again := tmp_path / "again.zip").write_bytes(zipped_again(BACKUPS[-1].read_bytes()))
    restore(again)
    assert facts.results() == json.loads(BACKUPS[-1].with_suffix(".json").read_text())["results"]
    assert default_storage.exists(Document.objects.get(key="teal").image)
