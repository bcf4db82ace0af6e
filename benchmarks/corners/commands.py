"""Every command, in a process of its own. This module loads no Django, whose memory its children would inherit."""

import re
import time
from pathlib import Path

from benchmarks.command_cost import cost_of
from benchmarks.corners.sites import Sample
from benchmarks.corners.timings import Sort, Timing, Timings
from tests.rig.processes import free_port
from tests.rig.site import Site, answers

# Django's tools for working on a checkout. They read no project, and some rewrite the source.
FOR_DEVELOPERS = {
    "collectstatic",
    "compilemessages",
    "dbshell",
    "makemessages",
    "makemigrations",
    "runserver",
}
ON_ACCOUNTS_AND_SCHEMA = (
    "createsuperuser --noinput --username second --email second@example.org",
    "changepassword owner",
    "drf_create_token owner",
    "axes_reset",
    "shell -c pass",
    "check",
    "migrate",
    "showmigrations",
    "spectacular",
)
READ_BACK = {"choice": "decisions", "anaphora": "masxml", "tagging": "turtle"}


class Console:
    def __init__(self, folder: Path) -> None:
        self.site, self.timings = Site(folder), Timings()

    def run(self, line: str, sort: Sort = Sort.BULK) -> None:
        wall, cpu, memory = cost_of(self.site, line, typed=b"a simulated password\n" * 2)
        self.timings[f"crowdgame {line}"] = Timing(sort, 1000 * cpu, 1000 * wall, None, memory)

    def start(self, command: str, option: str) -> None:
        """Until the first reply. The memory is what all of its processes hold at that moment."""
        port, started = free_port(), time.perf_counter()
        with self.site.command(command, f"{option}{port}", ready=lambda: answers(port)) as server:
            cpu, wall = server.cpu_seconds(), time.perf_counter() - started
            memory = sum(each.memory_info().rss for each in server.family()) >> 20
        self.timings[f"crowdgame {command}"] = Timing(Sort.BULK, 1000 * cpu, 1000 * wall, None, memory)


def on_project(sample: Sample, folder: Path) -> Timings:
    console, slug, formats = Console(folder), sample.facts["slug"], sample.facts["formats"]
    (folder / "material").symlink_to(sample.folder / "material")
    # `actions` times every format. These are the ones that later commands read.
    files = {name: name + formats[name] for name in ("decisions", "bundle", READ_BACK[sample.kind])}
    for name, file in files.items():
        console.run(f"export {slug} --format {name} -o {file}")
    console.run("verify bundle.zip")
    console.run(f"evaluate {slug}")
    console.run(f"replay {slug} --policy {'six' if sample.kind == 'tagging' else 'adaptive'} -o replayed.csv")
    console.run(f"usefulness {slug} --json" if sample.kind == "tagging" else "aggregate decisions.csv")
    console.run(f"rebuild {slug}")
    console.run("backup backup.zip")
    console.run(f"set {slug} policy={'optimised' if sample.kind == 'tagging' else 'adaptive'}")
    console.run(f"import new material --kind {sample.kind}")
    console.run(f"import again {files[READ_BACK[sample.kind]]} --kind {sample.kind}")
    console.start("serve", "--bind=127.0.0.1:")
    empty = Console(folder / "empty")
    empty.run("restore ../backup.zip")
    return console.timings | empty.timings


def on_site(folder: Path) -> Timings:
    """The commands that are the same for every kind."""
    console = Console(folder)
    console.run("--help", Sort.HELP)
    for line in ON_ACCOUNTS_AND_SCHEMA:
        console.run(line)
    return console.timings


def without_input(folder: Path) -> Timings:
    console = Console(folder)
    console.start("demo", "--port=")
    return console.timings


def offered(folder: Path) -> set[str]:
    """The commands that `crowdgame --help` lists: its own, indented, and Django's at the end."""
    own, _, django = Site(folder).run("--help").stdout.rpartition(":")
    return {*re.findall(r"(?m)^    (\w+)", own), *re.findall(r"\w+", django)} - FOR_DEVELOPERS
