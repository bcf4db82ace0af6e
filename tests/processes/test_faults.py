"""Players keep answering while real processes are killed. CROWDGAME_FAULT_ROUNDS repeats the faults."""

import os
import random
import resource
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from tests.rig.players import Guest
from tests.rig.processes import running, wait_for
from tests.rig.site import Site

ROUNDS = int(os.environ.get("CROWDGAME_FAULT_ROUNDS", "1"))
ITEMS = 3000 * ROUNDS
PLAYERS = 10


class Crowd:
    def __init__(self, ports):
        self.guests = [Guest(ports[n % len(ports)], patience=90) for n in range(PLAYERS)]
        self.stopping = threading.Event()
        self.futures = []

    def play(self, guest, seed):
        dice = random.Random(seed)
        while not self.stopping.wait(0.05):
            if task := guest.task or guest.next():
                annotating = task["mode"] == "annotate"
                guest.answer(
                    {"answer": dice.choice("AAAAAAAB")} if annotating else {"agree": dice.random() < 0.5}
                )

    @property
    def answered(self):
        for future in self.futures:
            if future.done():
                future.result()
        return sum(len(guest.acknowledged) for guest in self.guests)

    def goes_on(self, answers=30):
        target = self.answered + answers
        wait_for(lambda: self.answered >= target, "play to go on")


@contextmanager
def playing(*ports):
    crowd = Crowd(ports)
    with ThreadPoolExecutor(PLAYERS) as pool:
        crowd.futures = [pool.submit(crowd.play, guest, n) for n, guest in enumerate(crowd.guests)]
        try:
            crowd.goes_on()
            yield crowd
            crowd.goes_on()
        finally:
            crowd.stopping.set()
    for future in crowd.futures:
        future.result()


def assert_sound(site, crowd):
    """The site's own workers must finish the pending work; the audit does none of it."""
    pending = "from crowdgame.work.pending import stale_projects\nvalue = stale_projects()"
    wait_for(lambda: not site.python(pending), "the workers to catch up")
    audit = site.audit()
    acknowledged = [[task, body] for guest in crowd.guests for task, body in guest.acknowledged.items()]
    assert sorted(audit["stored"]) == sorted(acknowledged)
    assert (audit["most_annotations"], audit["most_validations"]) == (6, 4)
    assert (audit["pending"], audit["differs_from_rebuild"]) == ([], [])
    for guest in crowd.guests:
        served = [(task["item"]["text"], task.get("interpretation")) for task in guest.served]
        assert len(set(served)) == len(served)


def test_sqlite_loses_nothing_when_any_process_is_killed_or_the_disk_takes_no_more(site):
    site.choice_project(ITEMS, "profiling=false")
    with site.server("--workers", "2") as server:
        with playing(server.port) as crowd:
            for _ in range(ROUNDS):
                for child in server.family()[1:]:  # Each web worker, and each embedded worker.
                    child.kill()
                    crowd.goes_on()

                orphans = server.family()[1:]
                server.own.kill()
                server.popen.wait()
                wait_for(lambda orphans=orphans: not any(map(running, orphans)), "the children to follow")
                server.start()
                crowd.goes_on()

                # With a file size limit of nothing, every write fails as it does on a full disk.
                family, retries = server.family(), sum(guest.retries for guest in crowd.guests)
                for each in family:
                    each.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
                wait_for(lambda n=retries: sum(guest.retries for guest in crowd.guests) > n + 30, "refusals")
                for each in filter(running, family):
                    each.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert_sound(site, crowd)


def test_two_servers_and_two_celery_workers_lose_nothing_when_any_service_fails(tmp_path, postgres, redis):
    site = Site(tmp_path, DATABASE_URL=postgres.url, REDIS_URL=redis.url)
    site.choice_project(ITEMS, "profiling=false")
    with ExitStack() as stack:
        servers = [stack.enter_context(site.server("--workers", "1")) for _ in range(2)]
        workers = [
            stack.enter_context(site.celery("worker", "--concurrency=1", f"--hostname=w{n}"))
            for n in range(2)
        ]
        # A second beat delivers every periodic task twice.
        for n in range(2):
            stack.enter_context(site.celery("beat", f"--schedule={tmp_path / f'beat{n}'}"))
        health = servers[1].health
        wait_for(lambda: health()["status"] == "ok", "a Celery worker")

        with playing(*(server.port for server in servers)) as crowd:
            for _ in range(ROUNDS):
                for process in (workers[0], servers[0]):
                    process.kill()
                    crowd.goes_on()
                    process.start()

                redis.own.suspend()
                crowd.goes_on(100)
                assert health()["broker"] == "down"
                redis.own.resume()

                redis.kill()
                crowd.goes_on(100)
                redis.start()

                postgres.kill()
                assert health()["status"] == "down"
                time.sleep(0.5)
                postgres.start()
        assert_sound(site, crowd)
