"""Making small files, and reading and writing them through the registry."""

import io
import zipfile

from PIL import Image

from crowdgame.formats import registry
from crowdgame.formats.records import Corpus, DocumentRecord, Notice, ReadOptions


def save(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def picture(format="PNG", size=(8, 4), mode="RGB", colour="red", **options):
    stream = io.BytesIO()
    Image.new(mode, size, colour).save(stream, format, **options)
    return stream.getvalue()


def records(path, kind="choice", **options):
    return list(registry.read(path, ReadOptions(kind, **options)))


def documents(path, kind="choice", **options):
    return [each for each in records(path, kind, **options) if isinstance(each, DocumentRecord)]


def notices(path, kind="choice", **options):
    return " ".join(each.text for each in records(path, kind, **options) if isinstance(each, Notice))


def decisions(found):
    return [each for document in found for item in document.items for each in item.decisions]


def reviews(found):
    return [each for document in found for item in document.items for each in item.reviews]


def exported(name, kind, found, players=(), **more):
    """(The file's bytes, what it left out)."""
    stream = io.BytesIO()
    corpus = Corpus("demo", "A “demo”", kind, lambda: found, lambda: players, **more)
    left_out = registry.writers(kind)[name].write(corpus, stream)
    return stream.getvalue(), left_out


def zipped_again(content):
    """A zip, after macOS has unpacked it and compressed the folder."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {f"site/{name}": archive.read(name) for name in archive.namelist()}
    folders = {name.rpartition("/")[0] + "/": "" for name in files}
    return zipped(folders | files | {f"{name}.DS_Store": "x" for name in folders} | {"__MACOSX/._site": "x"})
