"""The environment, and the folder that holds the database, uploads and secret key."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

import environ

env = environ.Env()

HOME = Path(env.str("CROWDGAME_HOME", "") or "~/.crowdgame").expanduser().resolve()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)

PROXIES = env.int("CROWDGAME_PROXIES", 0)


def stored_secret_key() -> str:
    path = HOME / "secret_key"
    if not path.exists():
        # Linking a finished file means that processes starting together all end up with the same key.
        with tempfile.NamedTemporaryFile("w", dir=HOME) as draft, contextlib.suppress(FileExistsError):
            print(secrets.token_urlsafe(50), file=draft, flush=True)
            os.link(draft.name, path)
    return path.read_text().strip()
