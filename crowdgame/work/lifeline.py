import os
import threading
import time


def die_with_parent() -> None:
    """Exit when `serve` does, even if it was killed, so that no orphan keeps its port or does its work."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
