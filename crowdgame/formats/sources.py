"""The files, folders and zips that a user gave, opened."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from crowdgame.formats.album import PICTURES
from crowdgame.formats.archives import files_in, unpacked
from crowdgame.formats.records import BadFile, Notice
from crowdgame.formats.wording import listed

_PAPERWORK = re.compile(r"(readme|licen[cs]e|copying)(\.(txt|md))?", re.IGNORECASE)


@dataclass
class Source:
    path: Path
    files: dict[str, Path]  # Those to read, by their names in it.
    notices: list[Notice] = field(default_factory=list)


@contextmanager
def open_sources(
    paths: Sequence[Path], suffixes: Collection[str], advice: str = ""
) -> Iterator[list[Source]]:
    """Zips stay unpacked until the end. `advice` follows a refusal, to say what would be taken."""
    with ExitStack() as stack:
        sources = []
        for path in dict.fromkeys(paths):
            with permitted(path):
                if path.is_dir():
                    sources.append(_folder(path, path, suffixes))
                elif not path.is_file():
                    raise BadFile(path, f"There is no such file or folder. {advice}")
                elif path.suffix.lower() == ".zip":
                    sources.append(_folder(path, stack.enter_context(unpacked(path)), suffixes))
                else:
                    sources.append(Source(path, {path.name: path}))
            if not sources[-1].files:
                raise BadFile(path, f"There is no file in it that can be read. {advice}")
        yield sources


@contextmanager
def permitted(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise BadFile(Path(error.filename or path), "There is no permission to read it.") from None


def _folder(path: Path, folder: Path, suffixes: Collection[str]) -> Source:
    source, others, empty = Source(path, {}), [], []
    for name, file in files_in(folder).items():
        suffix = file.suffix.lower()
        if suffix not in suffixes or suffix == ".zip" or _PAPERWORK.fullmatch(file.name):
            others.append(name)
        elif suffix not in PICTURES and not file.stat().st_size:
            empty.append(name)
        else:
            source.files[name] = file
    for what, names in (("empty files", empty), ("files that this project does not take", others)):
        if names:
            source.notices.append(Notice(f"{path.name}: left out {what}: {listed(names)}."))
    return source
