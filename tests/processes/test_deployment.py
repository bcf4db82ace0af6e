"""The set-ups that docs/deployment.md describes."""

import http.client
import json
import ssl
import subprocess
from contextlib import ExitStack

from PIL import Image

from tests.processes.conftest import require
from tests.rig.players import Connection, Guest
from tests.rig.processes import Process, free_port, listening, wait_for
from tests.rig.services import program
from tests.rig.services import redis as redis_server
from tests.rig.site import ROOT, Site


def self_signed(folder):
    create = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem"
    subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run([*create.split(), *subject.split()], cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"


def nginx(folder, port, upstream):
    """The documented configuration, with a certificate made on the spot."""
    self_signed(folder)
    server = (ROOT / "docs/deploy/nginx.conf").read_text().replace("/etc/ssl/crowdgame", str(folder))
    server = server.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{upstream}")
    paths = "".join(
        f"{each}_temp_path {folder}/{each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {paths}\n{server} }}"
    )
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    return Process(command, folder / "nginx.log", lambda: listening(port))


def test_behind_nginx_the_deploy_check_is_clean_and_limits_follow_the_real_client(site):
    require("nginx", "openssl")
    site.environment |= {"CROWDGAME_TLS": "true", "CROWDGAME_PROXIES": "1", "CROWDGAME_JOIN_RATE": "3/hour"}
    site.run("check", "--deploy", "--fail-level", "WARNING")
    site.choice_project(1)
    port = free_port()

    def client(address):
        connection, trusted = (
            Connection(port),
            ssl.create_default_context(cafile=site.folder / "certificate.pem"),
        )
        connection.http = http.client.HTTPSConnection(
            "localhost", port, source_address=(address, 0), context=trusted
        )
        return connection

    def join(address, claimed):
        return client(address).request(
            "POST", "/api/v1/projects/p/join", headers={"X-Forwarded-For": claimed}
        )[0]

    with site.server("--workers", "2") as server, nginx(site.folder, port, server.port):
        assert [join("127.0.0.2", f"127.0.1.{n}") for n in range(5)] == [200, 200, 200, 429, 429]
        assert join("127.0.0.3", "127.0.0.2") == 200

        browser = client("127.0.0.4")
        browser.request("GET", "/accounts/login/")
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Origin": f"https://localhost:{port}"}
        form = f"login=nobody&password=wrong&csrfmiddlewaretoken={browser.cookies['csrftoken']}"
        statuses = [browser.request("POST", "/accounts/login/", form, headers)[0] for _ in range(11)]
        assert (statuses[0], 429 in statuses) == (200, True)
        assert Connection(server.port).request("GET", "/")[0] == 301


def test_servers_and_workers_share_uploads_in_any_storage_and_slow_work_holds_up_no_results(
    tmp_path, postgres, redis
):
    storage = {
        "BACKEND": "tests.rig.storage.PathlessStorage",
        "OPTIONS": {"location": str(tmp_path / "bucket")},
    }
    shared = {
        "DATABASE_URL": postgres.url,
        "REDIS_URL": redis.url,
        "SECRET_KEY": "shared",
        "CROWDGAME_STORAGE": json.dumps(storage),
    }
    first, second, worker = (Site(tmp_path / name, **shared) for name in ("first", "second", "worker"))
    Image.new("RGB", (40, 30), "red").save(tmp_path / "red.png")
    first.python(
        "from django.core.files import File; from crowdgame import jobs\n"
        "p = Project.objects.create(slug='p', kind='choice', name='P', labels=['A', 'B'],"
        " state='open', min_seconds=0)\n"
        f"value = jobs.start(p, None, 'import', {{}}, [File(open({str(tmp_path / 'red.png')!r}, 'rb'), 'red.png')]).pk"
    )
    with ExitStack() as stack:
        servers = [stack.enter_context(site.server("--workers", "1")) for site in (first, second)]
        quick, slow = (
            stack.enter_context(worker.celery("worker", "-Q", lane, "-c1", "-n", lane))
            for lane in ("quick", "slow")
        )
        stack.enter_context(worker.celery("beat"))
        guests = [Guest(server.port, patience=5) for server in servers]
        for guest in guests:
            picture = wait_for(guest.next, "the worker's import")["item"]["image"]
            assert guest.connection.request("GET", picture)[1].startswith(b"\x89PNG")

        for process in slow.family():  # As busy as with a refit that never ends.
            process.suspend()
        for guest in guests:
            guest.answer({"answer": "A"})
        wait_for(
            lambda: second.python("value = [r.decisions for r in Result.objects.all()]") == [2], "results"
        )
        assert "Traceback" not in quick.output()


def test_redis_over_tls_is_used_only_with_a_trusted_certificate(site):
    require("redis-server", "openssl")
    certificate = self_signed(site.folder)
    with redis_server(site.folder, certificate) as server:
        for options, state in (("", "down"), (f"?ssl_ca_certs={certificate}", "ok")):
            site.environment["REDIS_URL"] = server.url + options
            assert site.python("from crowdgame.health import health\nvalue = health()")["broker"] == state


def test_a_redis_address_with_no_scheme_is_refused(site):
    site.environment["REDIS_URL"] = "localhost:6379"
    done = site.run("check", check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "REDIS_URL must begin with redis://" in done.stderr
