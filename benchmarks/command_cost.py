"""What one command takes, in a process of its own."""

import os
import subprocess
import time
from typing import NamedTuple

from tests.rig.site import Site


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int  # At the peak.


def cost_of(site: Site, line: str, typed: bytes = b"") -> Cost:
    log, started = site.folder / "log", time.perf_counter()
    with log.open("w") as output:
        child = subprocess.Popen(
            [*site.program, *line.split()],
            env=site.environment,
            cwd=site.folder,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            start_new_session=True,  # With no terminal, a password is read from standard input.
        )
        child.stdin.write(typed)
        child.stdin.close()
        _, child.returncode, usage = os.wait4(child.pid, 0)
    assert child.returncode == 0, (line, log.read_text()[-2000:])
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10)
