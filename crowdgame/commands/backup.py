"""`backup` and `restore`."""

import os
import stat
from argparse import Namespace

from django.conf import settings

from crowdgame.backups import restoring, saving
from crowdgame.backups.archive import is_backup
from crowdgame.commands.console import destination, progress, say
from crowdgame.database import prepared
from crowdgame.problems import Problem


def backup(arguments: Namespace) -> None:
    path = arguments.file
    if path.is_file() and path.stat().st_size and not is_backup(path):
        raise Problem(f"{path}: this file exists and is not a backup. Choose another name.")
    if path.resolve().is_relative_to(settings.MEDIA_ROOT):
        raise Problem(f"{path}: this is among the uploads that a backup holds. Choose another folder.")
    os.umask(0o077)  # It holds the secret key, password hashes and tokens.
    with destination(path) as stream, progress() as show:
        manifest = saving.save(stream, show)
        stream.flush()
        if stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
            os.fsync(stream.fileno())  # Before it takes the place of an older backup.
    say([f"Saved {manifest} from {settings.HOME}."])


def restore(arguments: Namespace) -> None:
    with prepared(migrate=False), progress() as show:
        manifest = restoring.restore(arguments.file, show)
    say([f"Restored {manifest}, as of {manifest.created}. If the site is running, restart it."])
    key = settings.HOME / "secret_key"
    if os.environ.get("SECRET_KEY", "") not in ("", key.read_text().removesuffix("\n")):
        say([f"SECRET_KEY is set to another key, which signs everybody out. The backup's is in {key}."])
