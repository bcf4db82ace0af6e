"""Potato, with the settings under which it is fastest."""

import json
import os
import re
from contextlib import contextmanager
from urllib.parse import urlencode

from benchmarks.peers.install import environment
from tests.rig.players import Connection
from tests.rig.processes import Process, free_port
from tests.rig.site import answers

NAME = "Potato"
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
_INSTANCE = re.compile(rb'<input[^>]*\bid="instance_id"[^>]*>')


class Player:
    def __init__(self, port, number):
        self.connection = Connection(port, timeout=600)
        form = urlencode(
            {"email": f"player{number}@example.org", "pass": "simulated-player", "action": "login"}
        )
        self._show(*self.connection.request("POST", "/register", form, FORM))

    def _show(self, status, page):
        if status in (302, 303):
            status, page = self.connection.request("GET", "/annotate")
        field = _INSTANCE.search(page)
        self.instance = field and re.search(rb'value="([^"]*)"', field[0])[1].decode()
        assert status == 200, (status, page[:300])

    def decide(self, label):
        if not (instance := self.instance):
            return False
        body = {
            "instance_id": instance,
            "annotations": {f"c:{label(instance)}": label(instance)},
            "span_annotations": [],
        }
        status, reply = self.connection.request("POST", "/updateinstance", body)
        assert status == 200, (status, reply[:300])
        body = {"action": "next_instance", "instance_id": instance}
        status, reply = self.connection.request("POST", "/annotate", body, {"X-Potato-Navigation": "1"})
        following = json.loads(reply).get("instance_id") if status == 200 and reply[:1] == b"{" else None
        self.instance = None if following == instance else following
        return True


@contextmanager
def start(folder, items, adaptive=False):
    programs, port = environment("potato", "potato-annotation==2.12.1"), free_port()
    (folder / "items.jsonl").write_text(
        "".join(json.dumps({"id": str(n), "text": f"item {n}"}) + "\n" for n in range(items))
    )
    scheme = {"annotation_type": "radio", "name": "c", "description": "Which?", "labels": ["A", "B", "C"]}
    config = {
        "annotation_task_name": "benchmark",
        "task_dir": ".",
        "output_annotation_dir": "output",
        "data_files": ["items.jsonl"],
        "item_properties": {"id_key": "id", "text_key": "text"},
        "user_config": {"allow_all_users": True, "users": []},
        "num_annotators_per_item": 6,
        "assignment_strategy": "fixed_order",
        "annotation_schemes": [scheme],
    }
    if items > 2000:
        config["max_annotations_per_user"] = 2000
    if adaptive:
        config |= {"assignment_strategy": "psychometric", "psychometrics": {"enabled": True}}
    (folder / "config.yaml").write_text(json.dumps(config))
    command = [
        programs / "gunicorn",
        "-w",
        1,
        "--threads",
        8,
        "--timeout",
        600,
        "--keep-alive",
        900,
        "-b",
        f"127.0.0.1:{port}",
    ]
    command.append("potato.flask_server:create_app('config.yaml')")
    options = {"cwd": folder, "env": os.environ | {"HF_HUB_OFFLINE": "1"}}
    with Process(command, folder / "log", lambda: answers(port, "/"), **options) as server:
        server.player = lambda number: Player(port, number)
        yield server
