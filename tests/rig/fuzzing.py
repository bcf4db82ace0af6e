"""schemathesis against a throwaway site on loopback: python -m tests.rig.fuzzing [SECONDS] [SEED] [PORT]

Made-up slugs and ids would only ever get 404, so schemathesis loads this module, whose hook swaps in real ones.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import httpx
import schemathesis

from tests.rig.processes import free_port
from tests.rig.site import ROOT, Site, answers

BACKUP = max((ROOT / "tests" / "fixtures").glob("backup-*.zip"))
SLUGS = ("meals", "ferry", "squares")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
MOVES = ("good", "DN", "DO(ne1)", "teal")
_dice = random.Random(0)


@cache
def _owner():
    headers = {"Authorization": f"Token {os.environ['FUZZ_TOKEN']}"}
    return httpx.Client(base_url=os.environ["FUZZ_API"], headers=headers, timeout=60, trust_env=False)


@cache
def _ids(slug, listing):
    return [each["id"] for each in _owner().get(f"projects/{slug}/{listing}").json()["results"]] or [1]


def _as_player(case, slug):
    _owner().patch(f"projects/{slug}", json={"state": "open", "public": True, "guests": True, "quota": 100})
    joined = _owner().post(f"projects/{slug}/join", headers={"Authorization": ""}).json()
    headers = {"Authorization": f"Token {joined.get('token')}"}
    if task := _owner().post(f"projects/{slug}/next", headers=headers).json().get("task"):
        case.path_parameters["task"] = task["id"]
        _owner().post(f"tasks/{task['id']}/comment", headers=headers, json={"text": "Something to resolve."})
    return headers


@schemathesis.hook
def before_call(context, case, kwargs):
    slug, parts = _dice.choice(SLUGS), case.operation.path.split("/")
    headers = {"Authorization": _owner().headers["Authorization"]}
    if case.path_parameters and _dice.random() < 0.9:
        if "{task}" in parts:
            headers = _as_player(case, slug)
        else:
            case.path_parameters["slug"] = slug
        if "{id}" in parts:
            case.path_parameters["id"] = _dice.choice(_ids(slug, parts[parts.index("{id}") - 1]))
        for name in case.body if isinstance(case.body, dict) else ():
            if name in ("item", "document"):
                case.body[name] = _dice.choice(_ids(slug, f"{name}s"))
            elif name in ("start", "end", "head") and _dice.random() < 0.8:
                case.body[name] = _dice.randrange(10)
            elif name in ("answer", "format") and _dice.random() < 0.4:
                case.body[name] = _dice.choice(MOVES if name == "answer" else ("csv", "bundle", "decisions"))
    case.headers = {**(case.headers or {}), **headers}


def fuzz(site, *options, port=None):
    """Returns the finished schemathesis process, and the server's log."""
    site.run("restore", BACKUP)
    # A superuser, who cannot lose the projects by changing their members.
    site.python("from django.contrib.auth.models import User\nvalue = User.objects.update(is_superuser=True)")
    port = port or free_port()
    api, token = (
        f"http://127.0.0.1:{port}/api/v1/",
        json.loads(BACKUP.with_suffix(".json").read_text())["token"],
    )
    own = {
        "SCHEMATHESIS_HOOKS": "tests.rig.fuzzing",
        "PYTHONPATH": str(ROOT),
        "FUZZ_API": api,
        "FUZZ_TOKEN": token,
    }
    program = Path(sys.executable).with_name("schemathesis")
    command = [
        program,
        "run",
        f"{api}schema",
        "--checks",
        CHECKS,
        "--max-redirects=0",
        "--no-shrink",
        *options,
    ]
    command += [
        "--suppress-health-check=all",
        "--warnings=off",
        "--request-timeout=60",
        "--continue-on-failure",
    ]
    with site.command(
        "serve", f"--bind=127.0.0.1:{port}", "--workers=1", ready=lambda: answers(port)
    ) as server:
        done = subprocess.run(command, env=os.environ | own, cwd=site.folder, capture_output=True, text=True)
        return done, server.output()


def main(seconds="300", seed="1", port="0"):
    """`DATABASE_URL` may name an empty PostgreSQL database."""
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), DATABASE_URL=os.environ.get("DATABASE_URL", ""))
        done, log = fuzz(site, f"--max-time={seconds}", f"--seed={seed}", *sys.argv[4:], port=int(port))
    print(done.stdout, done.stderr, log)
    sys.exit(done.returncode or "Traceback" in log)


if __name__ == "__main__":
    main(*sys.argv[1:4])
