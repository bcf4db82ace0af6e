"""The bounded play loop that every play benchmark drives, and crowdgame as one of the tools that it drives."""

import random
import re
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from tests.rig import services
from tests.rig.players import Guest
from tests.rig.processes import wait_for
from tests.rig.site import Site

ACCURACY = 0.9


class Run(NamedTuple):
    seconds: float
    latencies: list[float]
    cpu: float  # Seconds, in the server and its workers.

    @classmethod
    def joined(cls, runs):
        seconds, latencies, cpu = zip(*runs, strict=True)
        return cls(sum(seconds), [each for some in latencies for each in some], sum(cpu))

    @property
    def rate(self):
        return len(self.latencies) / self.seconds

    def percentile(self, which):
        return 1000 * statistics.quantiles(self.latencies, n=100)[which - 1]

    def __str__(self):
        cpu = 1000 * self.cpu / len(self.latencies)
        return (
            f"{self.rate:7.1f} decisions/s  p50 {self.percentile(50):6.1f} ms  p95 {self.percentile(95):6.1f} ms"
            f"  CPU {cpu:5.1f} ms each  ({len(self.latencies):,} decisions)"
        )


def true_label(text):
    return "ABC"[int(re.search(r"\d+", text)[0]) % 3]


def labeller(seed):
    """A simulated player who is right nine times in ten."""
    dice = random.Random(seed)

    def label(text):
        right = true_label(text)
        return right if dice.random() < ACCURACY else dice.choice("ABC".replace(right, ""))

    return label


def drive(server, players, seconds, most):
    """Players with no think time, until the time or the number of decisions is used."""
    latencies, start = [], threading.Barrier(len(players))

    def play(number):
        label = labeller(number)
        start.wait()
        while len(latencies) < most and (before := time.perf_counter()) < started + seconds:
            if not players[number].decide(label):
                return
            latencies.append(time.perf_counter() - before)

    cpu, started = server.cpu_seconds(), time.perf_counter()
    with ThreadPoolExecutor(len(players)) as pool:
        list(pool.map(play, range(len(players))))
    return Run(time.perf_counter() - started, latencies, server.cpu_seconds() - cpu)


class ChoicePlayer(Guest):
    def decide(self, label):
        if not (task := self.task or self.next()):
            return False
        given = label(task["item"]["text"])
        self.answer(
            {"answer": given} if task["mode"] == "annotate" else {"agree": given == task["interpretation"]}
        )
        return True


@contextmanager
def site_on(database, folder):
    """A site as shipped: SQLite with the embedded worker, or PostgreSQL with Redis, a Celery worker and beat."""
    with ExitStack() as stack:
        if database == "sqlite":
            site = Site(folder)
            site.helpers = []
        else:
            folder.mkdir(parents=True, exist_ok=True)
            postgres, redis = (
                stack.enter_context(services.postgres()),
                stack.enter_context(services.redis(folder)),
            )
            site = Site(folder, DATABASE_URL=postgres.url, REDIS_URL=redis.url)
            site.run("migrate")
            celery = (site.celery("worker", "--concurrency=2"), site.celery("beat"))
            site.helpers = [postgres, redis, *map(stack.enter_context, celery)]
        yield site


@contextmanager
def serving(site):
    with site.server() as server:
        wait_for(lambda: server.health()["worker"] == "ok", "the worker")
        time.sleep(3)  # Until every process has started.
        own = server.cpu_seconds
        server.cpu_seconds = lambda: own() + sum(each.cpu_seconds() for each in site.helpers)
        server.player = lambda number: ChoicePlayer(server.port)
        yield server


class Crowdgame:
    def __init__(self, database):
        self.database, self.NAME = database, f"crowdgame, {database}"

    @contextmanager
    def start(self, folder, items, adaptive=False):
        with site_on(self.database, folder) as site:
            site.choice_project(items, *["policy=adaptive"] * adaptive)
            with serving(site) as server:
                yield server
