"""Setting up a process of ours, before Django has started."""

import gc
import os
import threading
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any


def collect_less_often() -> None:
    """Batches of rows are many small objects with no cycles, which the default threshold scans again and again."""
    gc.set_threshold(50_000, 20, 50)


def die_with_parent() -> None:
    """Exit when `serve` does, even if it was killed, so that no orphan keeps its port or does its work."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def load_application(target: str) -> Callable[..., Any]:
    die_with_parent()
    collect_less_often()
    application: Callable[..., Any] = import_module(target).application
    import_module("crowdgame.urls")  # Or the first player would wait for it.
    gc.freeze()
    return application
