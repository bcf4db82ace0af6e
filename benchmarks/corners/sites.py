"""Simulated sites on disk. Django's settings belong to a process, so each use of a site gets its own."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any


@dataclass
class Sample:
    folder: Path
    kind: str
    decisions: int

    @cached_property
    def facts(self) -> dict[str, Any]:
        return json.loads((self.folder / "facts.json").read_text())

    @contextmanager
    def copy(self) -> Iterator[Path]:
        """A folder whose `home` may be changed at will."""
        with TemporaryDirectory(dir=self.folder.parent) as name:
            shutil.copytree(self.folder / "home", Path(name) / "home")
            yield Path(name)


def sample(store: Path, kind: str, decisions: int) -> Sample:
    folder = store / f"{kind}-{decisions}"
    if not (folder / "facts.json").exists():
        print(f"Building {folder.name}", file=sys.stderr, flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        in_site(folder, "building", "build", folder, kind, decisions)
    return Sample(folder, kind, decisions)


def in_site(folder: Path, module: str, function: str, *arguments: object) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_call, folder, module, function, *arguments).result()


def _call(folder: Path, module: str, function: str, *arguments: object) -> Any:
    os.environ.update(
        CROWDGAME_HOME=str(folder / "home"),
        DJANGO_SETTINGS_MODULE="crowdgame.settings",
        DATABASE_URL="",
        REDIS_URL="",
        EMAIL_URL="dummymail://",
        CROWDGAME_METRICS_TOKEN="simulated",
        OMP_NUM_THREADS="1",
        OPENBLAS_NUM_THREADS="1",
    )
    from django.db import connection

    from crowdgame.database import prepared
    from crowdgame.work.startup import load_application

    load_application("crowdgame.wsgi")
    try:
        with prepared():
            return getattr(import_module(f"benchmarks.corners.{module}"), function)(*arguments)
    except Exception as error:  # A model's own exceptions cannot be unpickled without Django.
        raise RuntimeError(f"{module}.{function} failed") from error
    finally:
        connection.close()
