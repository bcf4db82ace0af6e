"""The children of `serve`. They import this before Django has started."""

import os
import threading
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any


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
    application: Callable[..., Any] = import_module(target).application
    import_module("crowdgame.urls")  # Or the first player would wait for it.
    return application
