"""A crowdgame site in a folder of its own, driven through its commands as a user would."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.rig.players import Connection
from tests.rig.processes import Process, free_port

ROOT = Path(__file__).parent.parent.parent
_INHERITED = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE")


def answers(port, path="/healthz"):
    try:
        return Connection(port).request("GET", path)[0] < 500
    except OSError:
        return False


class Site:
    def __init__(self, folder, **environment):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        inherited = {name: value for name, value in os.environ.items() if name not in _INHERITED}
        self.environment = inherited | {"CROWDGAME_HOME": str(folder / "home")} | environment
        self.program = [sys.executable, str(ROOT / "manage.py")]

    def run(self, *arguments, check=True):
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done

    def python(self, code):
        """What some code, run in the site's shell, leaves in `value`."""
        return json.loads(
            self.run("shell", "-v0", "-c", f"{code}\nimport json; print(json.dumps(value))").stdout
        )

    def choice_project(self, items, *settings, slug="p"):
        """An open project with the labels A, B and C, whose texts are `item 0`, `item 1` and so on."""
        table = self.folder / f"{slug}.csv"
        table.write_text("id,text\n" + "".join(f"{n},item {n}\n" for n in range(items)))
        options = (f"--set={each}" for each in ("state=open", "labels=A,B,C", "min_seconds=0", *settings))
        return self.run("import", slug, table, "--kind", "choice", *options)

    def command(self, *arguments, ready=lambda: True):
        log = self.folder / f"{arguments[0]}-{free_port()}.log"
        return Process([*self.program, *arguments], log, ready, env=self.environment, cwd=self.folder)

    def server(self, *arguments):
        port = free_port()
        server = self.command("serve", "--bind", f"127.0.0.1:{port}", *arguments, ready=lambda: answers(port))
        server.port = port
        server.health = lambda: json.loads(Connection(port).request("GET", "/healthz")[1])
        return server

    def celery(self, *arguments):
        command = [sys.executable, "-m", "celery", "-A", "crowdgame.work.celery", *arguments]
        return Process(command, self.folder / f"celery-{free_port()}.log", env=self.environment, cwd=ROOT)

    def audit(self, slug="p"):
        return self.python(f"from tests.rig.audit import audit\nvalue = audit({slug!r})")
