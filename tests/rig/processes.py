"""Starting, freezing and killing a process together with its children."""

import contextlib
import socket
import subprocess
import time

import psutil


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.05)
    return value


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Process:
    """Use it in a `with` block. `ready` says when it has started."""

    def __init__(self, command, log, ready=lambda: True, patience=120, **options):
        self.patience = patience
        self.command, self.log, self.ready, self.options = (
            [str(each) for each in command],
            log,
            ready,
            options,
        )

    def start(self):
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.options
            )
        self.own = psutil.Process(self.popen.pid)
        try:
            wait_for(lambda: self.popen.poll() is not None or self.ready(), self.command[0], self.patience)
            if self.popen.poll() is not None:
                raise RuntimeError(f"{self.command} stopped:\n{self.output()}")
        except BaseException:
            self.kill()
            raise
        return self

    def output(self):
        return self.log.read_text(errors="replace")

    def family(self):
        return [self.own, *self.own.children(recursive=True)] if running(self.own) else []

    def cpu_seconds(self):
        return sum(sum(each.cpu_times()[:2]) for each in self.family())

    def kill(self):
        """As `kill -9`."""
        family = self.family()
        for each in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                each.kill()
        self.popen.wait()
        wait_for(lambda: not any(map(running, family)), "killed processes to go")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
