"""Sending requests to a site in this process, and timing them and the work that they leave for workers."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from annotation.kinds import KINDS
from annotation.models import Project
from benchmarks.corners import coverage
from benchmarks.corners.sites import Sample
from benchmarks.corners.timings import Sort, Timing, Timings
from crowdgame import jobs
from crowdgame.models import Job
from crowdgame.work import pending


class Probe:
    def __init__(self, sample: Sample) -> None:
        self.sample, self.kind, self.names = sample, KINDS[sample.kind], dict(sample.facts)
        self.project = Project.objects.get(slug=self.names["slug"])
        self.timings: Timings = {}
        self.reached: dict[tuple[str, str], str] = {}  # By method and route: an address.

    def upload(self, name: str) -> SimpleUploadedFile:
        return SimpleUploadedFile(name, (self.sample.folder / name).read_bytes())

    @contextmanager
    def timing(self, name: str, sort: Sort) -> Iterator[None]:
        queries = 0

        def count(execute: Any, *query: Any) -> Any:
            nonlocal queries
            queries += 1
            return execute(*query)

        assert name not in self.timings, f"{name} is timed twice"
        for lane in (pending.QUICK, pending.SLOW):  # As on a running site.
            pending.beat(lane)
        gc.collect()
        wall, cpu = time.perf_counter(), time.process_time()
        with connection.execute_wrapper(count):
            yield
        spent = (time.process_time() - cpu, time.perf_counter() - wall)
        self.timings[name] = Timing(sort, *(1000 * each for each in spent), queries)

    def work(self, name: str) -> None:
        """Do what the workers would. `{job}` then names the latest job.

        The last request is counted in, since on a small project it does the work itself.
        """
        name, request = f"request and worker: {name}", next(reversed(self.timings.values()))
        with self.timing(name, Sort.BULK):
            for job in jobs.waiting():
                jobs.run(job)
                self.names["job"] = job
            for project in pending.stale_projects():
                pending.catch_up(project)
        rest = self.timings[name]
        self.timings[name] = rest._replace(
            cpu=request.cpu + rest.cpu, wall=request.wall + rest.wall, queries=request.queries + rest.queries
        )
        failed = list(Job.objects.filter(state=Job.State.FAILED).values_list("message", flat=True))
        assert not failed, (name, failed)


class Visitor:
    """Addresses are templates over `probe.names`, so that a request has one name at every size."""

    def __init__(self, probe: Probe, base: str, username: str = "", reading: Sort = Sort.READ) -> None:
        self.probe, self.base, self.reading = probe, base, reading
        self.client = Client(SERVER_NAME="localhost")
        if username:
            self.client.force_login(User.objects.get(username=username))

    def get(self, address: str, status: int = 200, **options: Any) -> Any:
        """A first view: the project has just changed, so nothing about it is cached."""
        self.probe.project.touch()
        return self.send("GET", address, None, status, **{"sort": self.reading} | options)

    def read(self, addresses: str, status: int = 200) -> None:
        for address in addresses.split():
            self.get(address, status)

    def post(self, address: str, body: Any = None, status: int = 302, **options: Any) -> Any:
        return self.send("POST", address, body, status, **options)

    def send(
        self,
        method: str,
        address: str,
        body: Any = None,
        status: int = 200,
        note: str = "",
        sort: Sort = Sort.WRITE,
        **options: Any,
    ) -> Any:
        template = address if address.startswith("/") else (self.base + address).removesuffix(".")
        path, name = template.format_map(self.probe.names), f"{method} {template} {note}".strip()
        if path.startswith("/api/") and not options.pop("multipart", False):
            options["content_type"] = "application/json"
            body = body or {}
        with self.probe.timing(name, sort):
            response = getattr(self.client, method.lower())(path, body, **options)
            content = response.getvalue()
        assert response.status_code == status, (name, response.status_code, content[-600:])
        errors = [each for each in messages.get_messages(response.wsgi_request) if each.level_tag == "error"]
        assert not errors, (name, errors)
        self.probe.reached[method, response.resolver_match.route] = path
        return response


def measure(part: str, sample: Sample) -> tuple[Timings, coverage.Coverage]:
    probe = Probe(sample)
    import_module(f"benchmarks.corners.{part}").run(probe)
    return probe.timings, coverage.of(probe.reached)
