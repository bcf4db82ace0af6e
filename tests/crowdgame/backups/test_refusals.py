import json
import random
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from crowdgame.backups.archive import opened, uploads_in
from crowdgame.backups.restoring import restore
from crowdgame.formats.records import BadFile
from crowdgame.problems import Problem
from tests.crowdgame.backups.conftest import BACKUPS
from tests.fixtures.facts import everything

BACKUP = BACKUPS[-1]


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def altered(folder, change):
    files = contents(BACKUP)
    manifest = json.loads(files.pop("manifest.json"))
    change(manifest, files)
    with zipfile.ZipFile(folder / "altered.zip", "w") as archive:
        for name, content in (files | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return folder / "altered.zip"


def assert_refused(path, error, message, settings):
    before = everything()
    with pytest.raises(error, match=message):
        restore(path)
    assert everything() == before
    assert not (settings.HOME / "secret_key").exists()


def test_a_site_with_even_one_account_is_not_overwritten(settings):
    User.objects.create_user("ann")
    assert_refused(BACKUP, Problem, "already holds data", settings)


def test_another_file_under_an_uploads_name_is_not_overwritten(settings):
    with zipfile.ZipFile(BACKUP) as archive:
        name = default_storage.save(uploads_in(archive)[-1], ContentFile(b"other"))
    assert_refused(BACKUP, Problem, f"a different {name}", settings)


CHANGES = {
    "newer crowdgame.*from 99.0.0": lambda manifest, _: manifest.update(crowdgame="99.0.0"),
    "newer crowdgame.*format 99": lambda manifest, _: manifest.update(format_version=99),
    "newer crowdgame.*annotation.9999_later": lambda manifest, _: manifest["migrations"].append(
        ["annotation", "9999_later"]
    ),
    "says that it is a crowdgame release bundle": lambda manifest, _: manifest.update(
        format="crowdgame release bundle"
    ),
    "annotation_item.msgpack is missing": lambda _, files: files.pop("tables/annotation_item.msgpack"),
    "of its 3 uploaded files": lambda _, files: files.pop(max(files)),
    "not a name in storage": lambda _, files: files.update({"uploads/../outside": files.pop(max(files))}),
    # This one shows only after the old tables have gone and most of the new ones are full.
    "Cannot restore validation_result.* 0 of its": lambda _, files: files.update(
        {"tables/validation_result.msgpack": b""}
    ),
}


@pytest.mark.parametrize("message", CHANGES)
def test_a_newer_or_incomplete_backup_changes_nothing(message, settings, tmp_path):
    assert_refused(altered(tmp_path, CHANGES[message]), BadFile, message, settings)


def test_a_cut_or_a_flipped_bit_is_noticed_unless_it_harms_nothing(tmp_path):
    whole, dice, path, refused = BACKUP.read_bytes(), random.Random(1), tmp_path / "damaged.zip", 0
    for attempt in range(200):
        at = dice.randrange(len(whole))
        flipped = whole[:at] + bytes([whole[at] ^ 1 << dice.randrange(8)]) + whole[at + 1 :]
        path.write_bytes(flipped if attempt % 10 else whole[:at])
        try:
            with opened(path):
                assert contents(path) == contents(BACKUP)  # It hit a date, or the like.
        except BadFile:
            refused += 1
    assert refused > 100


def test_a_manifest_with_a_count_that_is_no_number_is_refused(tmp_path, settings):
    path = altered(tmp_path, lambda manifest, _: manifest["tables"]["auth_user"].update(sequence="n/a"))
    assert_refused(path, BadFile, "damaged", settings)
