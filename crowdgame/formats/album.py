"""The pictures of an import, and the rows that name them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from crowdgame.formats.records import BadFile, DocumentRecord, ItemRecord, Notice, Record
from crowdgame.formats.wording import counted, listed, quoted

PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".tif", ".tiff", ".bmp", ".jp2", ".avif")

_WEB_ADDRESS = re.compile(r"https?://[^\s/?#\\]+(?:[/?#][^\x00-\x1f]*)?", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)


def is_web_address(value: str) -> bool:
    return _WEB_ADDRESS.fullmatch(value) is not None


def file_stem(reference: str) -> str:
    name = PurePosixPath(reference.replace("\\", "/"))
    return name.stem if name.suffix.lower() in PICTURES else name.name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class Album:
    def __init__(self) -> None:
        self.pictures: dict[str, Path] = {}  # By their names in a folder or zip.
        self._names: dict[Path, str] = {}
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        self._claimed: set[str] = set()
        self._pictured: dict[str, str] = {}  # By key.

    def add(self, files: Mapping[str, Path]) -> None:
        for name, path in files.items():
            if path.suffix.lower() not in PICTURES:
                continue
            if name in self.pictures:
                raise BadFile(name, "Two of the pictures have this name. Import a folder that holds both.")
            self.pictures[name], self._names[path.resolve()] = path, name
            self._by_stem[_folded(file_stem(name))].append(name)

    def attach(self, document: DocumentRecord, folder: Path) -> None:
        """Replace a picture's file name by the picture. With none named, take the one named as its key.

        `folder` is that of the document's table.
        """
        if is_web_address(document.image):
            return
        if document.image:
            name = self._find(document, folder)
        elif not is_web_address(document.key) and len(names := self._named(document.key)) == 1:
            name = self._pictured.get(document.key, names[0])
        else:
            return
        document.image = ""
        if self._pictured.get(document.key) == name:  # An earlier row brought it.
            return
        from crowdgame.formats.pictures import checked_picture  # Pillow only when there are pictures.

        document.picture = checked_picture(self.pictures.get(name) or folder / name, name)
        self._claimed.add(name)
        self._pictured[document.key] = name

    def unclaimed(self) -> Iterator[Record]:
        """A document for each picture that no row named."""
        names = [name for name in self.pictures if name not in self._claimed]
        if not names:
            return
        from crowdgame.formats.pictures import checked_picture

        if self._claimed:
            yield Notice(f"Added {counted(len(names), 'picture')} that no row names: {listed(names)}.")
        stems = Counter(map(file_stem, self.pictures))
        for name in names:
            stem = file_stem(name)
            key, picture = stem if stems[stem] == 1 else name, checked_picture(self.pictures[name], name)
            # No title: a file name such as cat-12 would give the answer away.
            yield DocumentRecord(key, picture=picture, items=[ItemRecord(key)], file=name)

    def _named(self, reference: str) -> list[str]:
        """The pictures that match the longest end of a path, which may be another machine's."""
        parts = _folded(reference.replace("\\", "/")).split("/")
        names = self._by_stem.get(_folded(file_stem(reference)), [])
        for start in range(len(parts)):
            tail = "/" + "/".join(parts[start:])
            if matches := [name for name in names if f"/{_folded(name)}".endswith(tail)]:
                return matches
        return names

    def _find(self, document: DocumentRecord, folder: Path) -> str:
        reference = document.image
        if _SCHEME.match(reference):
            cause = f"The picture {quoted(reference)} is neither an http(s) address nor a file name."
            raise BadFile(document.file, cause, document.line)
        beside = reference.replace("\\", "/")
        with suppress(OSError, RuntimeError):  # A name too long for the file system, or a loop of links.
            if (path := (folder / beside).resolve()) in self._names:
                return self._names[path]
            if beside not in self.pictures and path.is_relative_to(folder.resolve()) and path.is_file():
                return beside
        names = self._named(reference)
        if len(names) == 1:
            return names[0]
        cause = (
            f"could be any of {listed(names)}"
            if names
            else "is missing. Import the table together with its pictures"
        )
        raise BadFile(document.file, f"The picture {quoted(reference)} {cause}.", document.line)
