"""The pictures that lie beside a table, and the rows that name them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from crowdgame.formats.records import BadFile, DocumentRecord, Notice, Record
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
    def __init__(self, folder: Path, files: Mapping[str, Path] | None = None) -> None:
        """With no `files`, a picture is found only by its exact path below the folder."""
        self.folder = folder
        self.pictures = {
            name: path for name, path in (files or {}).items() if path.suffix.lower() in PICTURES
        }
        self._claimed: set[str] = set()
        self._pictured: dict[str, str] = {}  # By key.
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        for name in self.pictures:
            self._by_stem[_folded(file_stem(name))].append(name)

    def attach(self, document: DocumentRecord) -> None:
        """Replace a picture's file name by the picture. With none named, take the one named as its key."""
        if is_web_address(document.image):
            return
        if document.image:
            name = self._find(document)
        elif not is_web_address(document.key) and len(names := self._named(document.key)) == 1:
            name = self._pictured.get(document.key, names[0])
        else:
            return
        document.image = ""
        if self._pictured.get(document.key) == name:  # An earlier row brought it.
            return
        from crowdgame.formats.pictures import checked_picture  # Pillow only when there are pictures.

        document.picture = checked_picture(self.folder / name, name)
        self._claimed.add(name)
        self._pictured[document.key] = name

    def unclaimed(self) -> Iterator[Record]:
        """A document for each picture that no row named."""
        names = [name for name in self.pictures if name not in self._claimed]
        if not names:
            return
        from crowdgame.formats.pictures import picture_document

        if self._claimed:
            yield Notice(f"Added {counted(len(names), 'picture')} that no row names: {listed(names)}.")
        stems = Counter(map(file_stem, self.pictures))
        for name in names:
            stem = file_stem(name)
            yield picture_document(self.pictures[name], name, stem if stems[stem] == 1 else name)

    def _named(self, reference: str) -> list[str]:
        """The pictures that match the longest end of a path, which may be another machine's."""
        parts = _folded(reference.replace("\\", "/")).split("/")
        names = self._by_stem.get(_folded(file_stem(reference)), [])
        for start in range(len(parts)):
            tail = "/" + "/".join(parts[start:])
            if matches := [name for name in names if f"/{_folded(name)}".endswith(tail)]:
                return matches
        return names

    def _find(self, document: DocumentRecord) -> str:
        reference = document.image
        if _SCHEME.match(reference):
            cause = f"The picture {quoted(reference)} is neither an http(s) address nor a file name."
            raise BadFile(document.file, cause, document.line)
        beside = (PurePosixPath(document.file).parent / reference.replace("\\", "/")).as_posix()
        if beside in self.pictures or (not self.pictures and self._holds(beside)):
            return beside
        names = self._named(reference)
        if len(names) == 1:
            return names[0]
        cause = (
            f"could be any of {listed(names)}"
            if names
            else "is missing. Put the table and its pictures in one folder or zip"
        )
        raise BadFile(document.file, f"The picture {quoted(reference)} {cause}.", document.line)

    def _holds(self, name: str) -> bool:
        try:
            path = (self.folder / name).resolve()
            return path.is_relative_to(self.folder.resolve()) and path.is_file()
        except (OSError, RuntimeError):  # A name too long for the file system, or a loop of links.
            return False
