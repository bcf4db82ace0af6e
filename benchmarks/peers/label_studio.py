"""Label Studio, with everything that calls out switched off."""

import os
import subprocess
import time
from contextlib import contextmanager
from json import loads
from urllib.parse import urlencode

from benchmarks.peers.install import environment
from benchmarks.peers.potato import FORM
from tests.rig.players import Connection
from tests.rig.processes import Process, free_port, listening
from tests.rig.site import answers

NAME = "Label Studio"
_CHOICES = "".join(f'<Choice value="{label}"/>' for label in "ABC")
_QUESTION = f'<Choices name="c" toName="t" choice="single">{_CHOICES}</Choices>'
_LAYOUT = f'<View><Text name="t" value="$text"/>{_QUESTION}</View>'
_OFFLINE = {
    "COLLECT_ANALYTICS": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "SENTRY_RATE": "0",
    "LATEST_VERSION_CHECK": "false",
    "FEATURE_FLAGS_OFFLINE": "true",
    "DEBUG": "false",
    "LOG_LEVEL": "WARNING",
    "DJANGO_SETTINGS_MODULE": "label_studio.core.settings.label_studio",
}


class Player:
    def __init__(self, port, number, project=None):
        self.connection, self.project, self.task = Connection(port, timeout=900), project, None
        self.connection.request("GET", "/user/signup/")
        form = {
            "email": f"player{number}@example.org",
            "password": "simulated-player-1",
            "how_find_us": "Other",
        }
        form |= {"elaborate": "x", "csrfmiddlewaretoken": self.connection.cookies["csrftoken"]}
        status, _ = self.connection.request("POST", "/user/signup/", urlencode(form), FORM)
        assert status == 302, status

    def call(self, method, path, body=None):
        status, content = self.connection.request(method, f"/api/{path}", body)
        assert status < 300, (status, content[:300])
        return loads(content)

    def decide(self, label):
        """A request that fails, as some do on SQLite when it is locked, is sent again."""
        for _ in range(20):
            status, content = self.connection.request("GET", f"/api/projects/{self.project}/next/")
            if status == 404:
                return False
            if status == 200:
                task = loads(content)
                value = {"choices": [label(task["data"]["text"])]}
                body = {"result": [{"from_name": "c", "to_name": "t", "type": "choices", "value": value}]}
                if self.connection.request("POST", f"/api/tasks/{task['id']}/annotations/", body)[0] == 201:
                    return True
        raise RuntimeError("Label Studio failed twenty times in a row.")


@contextmanager
def start(folder, items, adaptive=False):
    programs, port = environment("label-studio", "label-studio==1.23.2"), free_port()
    where = "import importlib.util as u; print(u.find_spec('label_studio').submodule_search_locations[0])"
    package = subprocess.check_output([programs / "python", "-c", where], text=True).strip()
    variables = os.environ | _OFFLINE | {"LABEL_STUDIO_BASE_DATA_DIR": str(folder), "PYTHONPATH": package}
    variables.pop("DATABASE_URL", None)
    options = {"cwd": folder, "env": variables}
    migrate = [
        programs / "label-studio",
        "start",
        "--no-browser",
        "--internal-host",
        "127.0.0.1",
        "--port",
        port,
    ]
    with Process(migrate, folder / "log", lambda: listening(port), patience=600, **options):
        pass
    command = [programs / "gunicorn", "-w", 2, "--timeout", 900, "-b", f"127.0.0.1:{port}"]
    command.append("label_studio.core.wsgi:application")
    with Process(command, folder / "log", lambda: answers(port, "/health"), **options) as server:
        server.owner = owner = Player(port, "owner")
        settings = {"title": "benchmark", "maximum_annotations": 6, "sampling": "Sequential sampling"}
        server.project = project = owner.call("POST", "projects/", settings | {"label_config": _LAYOUT})["id"]
        rows, started = [{"text": f"item {n}"} for n in range(items)], time.perf_counter()
        owner.call("POST", f"projects/{project}/import", rows)
        server.import_seconds = time.perf_counter() - started
        server.player = lambda number: Player(port, number, project)
        yield server
