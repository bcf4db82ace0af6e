"""A throwaway PostgreSQL and Redis, from the machine's own packages."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.rig.processes import Process, free_port, listening


def program(name):
    """Debian keeps PostgreSQL's server programs, and nginx, off an ordinary user's PATH."""
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin")))]
    return shutil.which(name, path=os.pathsep.join(folders))


@contextmanager
def postgres(*settings):
    """A running server, whose `url` names an empty database."""
    user = {"user": "postgres"} if os.geteuid() == 0 else {}  # It refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="crowdgame-postgres-") as temporary:
        folder, port = Path(temporary), free_port()
        if user:
            shutil.chown(folder, "postgres")
        create = [
            program("initdb"),
            "-A",
            "trust",
            "-U",
            "crowdgame",
            "-E",
            "UTF8",
            "--locale=C",
            "-N",
            "data",
        ]
        subprocess.run(create, cwd=folder, check=True, capture_output=True, **user)
        url = f"postgres://crowdgame@127.0.0.1:{port}/postgres"

        def ready():
            try:
                psycopg.connect(url).close()
            except psycopg.OperationalError:
                return False
            return True

        options = ("listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=200", *settings)
        command = [program("postgres"), "-D", "data", "-p", port, *(f"--{each}" for each in options)]
        with Process(command, folder / "log", ready, cwd=folder, **user) as server:
            server.url = url
            try:
                yield server
            finally:
                server.popen.send_signal(signal.SIGQUIT)  # Unlike a kill, this frees its shared memory.
                server.popen.wait()


@contextmanager
def redis(folder, certificate=None):
    """With a certificate, it speaks only TLS."""
    port = free_port()
    command = [
        program("redis-server"),
        "--bind",
        "127.0.0.1",
        "--save",
        "",
        "--port",
        0 if certificate else port,
    ]
    if certificate:
        command += ["--tls-port", port, "--tls-auth-clients", "no"]
        command += ["--tls-cert-file", certificate, "--tls-key-file", certificate.with_name("key.pem")]
    with Process(command, folder / "redis.log", lambda: listening(port), cwd=folder) as server:
        server.url = f"rediss://localhost:{port}/0" if certificate else f"redis://127.0.0.1:{port}/0"
        yield server
