"""From collections and manifests to artworks and their tags."""

from collections.abc import Iterator
from pathlib import Path

from crowdgame.formats.json_text import read_json
from crowdgame.formats.museum.iiif import images, labels
from crowdgame.formats.museum.iiif.parts import Part, id_of, inside, type_of
from crowdgame.formats.open_annotation.nodes import Nodes, many
from crowdgame.formats.open_annotation.reading import Reading
from crowdgame.formats.records import BadFile, DocumentRecord, ItemRecord, Notice, ReadOptions, Record
from crowdgame.formats.wording import counted, listed


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    root = read_json(path)
    roots = [part for part in many(root) if isinstance(part, dict)]
    tags = Reading(path, options)
    if not roots or not all(type_of(part) in ("Manifest", "Collection") for part in roots):
        if roots and type_of(roots[0]).startswith("Annotation"):
            yield from tags.whole([Nodes.from_json(root)])
            return
        raise BadFile(path, "This is not a IIIF manifest or collection, nor a file of Web Annotations.")
    linked, found = 0, False
    blank: list[str] = []
    for manifest in _manifests(roots):
        linked += not _canvases(manifest) and manifest is not root
        for record in _artworks(manifest, path.stem, options.language, tags, blank):
            found = True
            yield record
    if found and blank:
        yield Notice(f"{path.name}: left out canvases with no image: {listed(blank)}.")
    yield from tags.notices()
    if linked or not (found or blank or type_of(roots[0]) == "Manifest"):
        what = counted(linked, "other file") if linked else "other files"
        advice = "Nothing is fetched, so download the manifests and import those."
        yield Notice(f"{path.name}: this IIIF collection only links to {what}. {advice}")
    elif not found:
        yield Notice(f"{path.name}: this IIIF manifest has no image with an http(s) address.")


def _manifests(parts: list[Part]) -> Iterator[Part]:
    """Every manifest, and every collection that holds nothing but its address."""
    for part in parts:
        # Version 2 repeats its `members` in the other two lists, for older viewers.
        members = inside(part, "items", "members") or inside(part, "collections", "manifests")
        if members and type_of(part) == "Collection":
            yield from _manifests(members)
        else:
            yield part


def _canvases(manifest: Part) -> list[Part]:
    return inside(manifest, "items") or inside(inside(manifest, "sequences")[:1], "canvases")


def _artworks(manifest: Part, stem: str, language: str, tags: Reading, blank: list[str]) -> Iterator[Record]:
    """The labels of canvases with no image are added to `blank`."""
    canvases, annotated = _canvases(manifest), [manifest]
    around = [labels.stated(part, language) for part in (manifest, *inside(manifest, "sequences")[:1])]
    artworks: dict[str, str] = {}
    for number, canvas in enumerate(canvases, 1):
        if (image := images.painted(canvas)) is None:
            blank.append(labels.text(canvas.get("label"), language) or str(number))
            continue
        key = id_of(canvas) or f"{id_of(manifest) or stem}-{number}"
        title = labels.title(manifest, canvas, len(canvases) == 1, language)
        data = labels.described([*around, labels.stated(canvas, language), labels.stated(image, language)])
        yield DocumentRecord(key, title, "", data, images.address(image), items=[ItemRecord(key)])
        annotated += [canvas, image]
        for target in (manifest, image, canvas):  # A tag on the whole object goes to its first view.
            artworks.setdefault(id_of(target), key)
    pages = [
        {"id": page, "type": "AnnotationPage"} if isinstance(page, str) else page
        for part in annotated
        for page in many(part.get("annotations") or part.get("otherContent"))
    ]
    if artworks:
        yield from tags.records(Nodes.from_json(pages), artworks)
