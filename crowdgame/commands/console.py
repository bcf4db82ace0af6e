"""Progress on standard error, and results on standard output or in a file."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tqdm import tqdm

from crowdgame.problems import Problem


def say(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """One line that rewrites itself. Short work shows nothing."""
    interval = 0.2 if sys.stderr.isatty() else 5
    with tqdm(
        bar_format="{desc} [{elapsed}]", delay=max(interval, 1), mininterval=interval, miniters=0, leave=False
    ) as bar:

        def show(text: str) -> None:
            bar.set_description_str(text, refresh=False)
            bar.update()

        yield show


@contextmanager
def destination(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that replaces any old one only once it is whole."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.is_dir() or not path.parent.is_dir():
        raise Problem(
            f"{path}: {'this is a folder; name a file' if path.is_dir() else 'there is no such folder'}."
        )
    elif path.exists() and not path.is_file():  # A pipe or a device.
        with path.open("wb") as stream:
            yield stream
    else:
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            with draft.open("wb") as stream:
                yield stream
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
