"""The web server and, where there is no Redis, the workers beside it."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connections
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from crowdgame.problems import Problem
from crowdgame.work.pending import QUICK, SLOW
from crowdgame.work.startup import load_application

_LOOPBACK = ("127.0.0.1", "::1", "localhost")


def run(arguments: Namespace) -> None:
    host, port = arguments.bind
    lines = []
    if not User.objects.filter(is_staff=True).exists():
        lines.append("Nobody can sign in to the admin yet. Make an account with `crowdgame createsuperuser`.")
    if host not in _LOOPBACK and "ALLOWED_HOSTS" not in os.environ:
        lines.append(
            "Other computers are refused until ALLOWED_HOSTS lists the name or address that they use."
        )
    serve(host, port, arguments.workers, lines)


def check_free(host: str, port: int) -> None:
    """The server shares its port among its own processes, so by itself it would share it with a stranger."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise Problem(
            f"Cannot listen on {host}:{port}: {cause.lower()}. Choose another port or address."
        ) from error


def serve(host: str, port: int, workers: int | None, greeting: list[str]) -> None:
    check_free(host, port)
    server = Granian(
        "crowdgame.wsgi",
        address=socket.gethostbyname(host) if ":" not in host else host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers or min(max(os.cpu_count() or 1, 2), 8),
        blocking_threads=1,  # More only queue for the interpreter, and then for the write lock.
        blocking_threads_idle_timeout=600,
        backlog=4096,
        backpressure=4096,
        backpressure_timeout=10_000,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
    )
    # Granian takes a hang-up for “reload”, and would keep the port after its terminal has closed.
    ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    on_hangup = signal.SIG_IGN if ignored else server.signal_handler_interrupt
    server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    connections.close_all()
    threading.Thread(target=_announce, args=(host, port, greeting), daemon=True).start()
    with _embedded_workers(() if settings.REDIS_URL else (QUICK, SLOW)):
        server.serve(target_loader=load_application)


def _announce(host: str, port: int, greeting: list[str]) -> None:
    """Print the address once it answers."""
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        try:
            socket.create_connection((reachable, port)).close()
            break
        except OSError:
            time.sleep(0.05)
    shown = f"[{reachable}]" if ":" in reachable else reachable
    site = f"http://{shown}:{port}/"
    places = [f"Data:     CROWDGAME_HOME={settings.HOME}", f"Admin:    {site}admin/"]
    print("\n".join([f"Serving at {site} (Ctrl-C stops it)", *places, *greeting]), flush=True)


@contextmanager
def _embedded_workers(lanes: tuple[str, ...]) -> Iterator[None]:
    def start(lane: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "crowdgame.work.embedded", lane], env=environment
        )

    def restart_the_dead() -> None:
        while not stopping.wait(1):
            children.update(
                {lane: start(lane) for lane, child in children.items() if child.poll() is not None}
            )

    # `manage.py` in a checkout finds the packages through its own folder, and so must its children.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    children, stopping = {lane: start(lane) for lane in lanes}, threading.Event()
    watcher = threading.Thread(target=restart_the_dead, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join()
        for child in children.values():
            child.terminate()
            child.wait()
