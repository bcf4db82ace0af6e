"""IIIF Presentation 2 and 3: an artwork for each canvas that is painted with a picture. Nothing is fetched."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from crowdgame.formats import limits
from crowdgame.formats.album import is_web_address
from crowdgame.formats.json_text import read_json
from crowdgame.formats.museum.artworks import FACTS, facts
from crowdgame.formats.open_annotation.nodes import Nodes, many
from crowdgame.formats.open_annotation.reading import Reading
from crowdgame.formats.records import BadFile, DocumentRecord, ItemRecord, Notice, ReadOptions, Record
from crowdgame.formats.tabular.header import plain
from crowdgame.formats.wording import counted, listed

Part = dict[str, Any]

_ROLE_OF = {name: role for role, names in FACTS.items() for name in names.split()}
# IIIF's HTML is well-formed, so a title such as "Head <fragment>" is plain text.
_HTML = re.compile(r"</[a-z]|/>|<(?:br|img)\b", re.IGNORECASE)
_BREAK = re.compile(r"<(?:br|/p)\b[^<>]*>", re.IGNORECASE)
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_FULL_SIZE = re.compile(r"/full/(?:full|max)(/0/\w+\.\w+)\Z")


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    root = read_json(path)
    roots = [part for part in many(root) if isinstance(part, dict)]
    if not roots or not all(_type(part) in ("Manifest", "Collection") for part in roots):
        if roots and _type(roots[0]).startswith("Annotation"):
            yield from Reading(path, options).whole([Nodes.from_json(root)])
            return
        raise BadFile(path, "This is not a IIIF manifest or collection, nor a file of Web Annotations.")
    tags, linked, blank, found = Reading(path, options), 0, [], False
    for manifest in _manifests(roots):
        canvases = _canvases(manifest)
        linked += not canvases and manifest is not root
        for number, canvas in enumerate(canvases, 1):
            if image := _image(canvas):
                found = True
                key = _id(canvas) or f"{_id(manifest) or path.stem}-{number}"
                yield _artwork(key, image, manifest, canvas, len(canvases) == 1, options.language)
                yield from tags.records(Nodes.from_json(canvas.get("annotations")))
            else:
                blank.append(_text(canvas.get("label"), options.language) or str(number))
    if found and blank:
        yield Notice(f"{path.name}: left out canvases with no image: {listed(blank)}.")
    yield from tags.notices()
    if linked or not (found or blank or _type(roots[0]) == "Manifest"):
        what = counted(linked, "other file") if linked else "other files"
        advice = "Nothing is fetched, so download the manifests and import those."
        yield Notice(f"{path.name}: this IIIF collection only links to {what}. {advice}")
    elif not found:
        yield Notice(f"{path.name}: this IIIF manifest has no image with an http(s) address.")


def _type(part: Part) -> str:
    return str(next(iter(many(part.get("type") or part.get("@type"))), "")).rpartition(":")[2]


def _id(part: Part) -> str:
    return value if isinstance(value := part.get("id") or part.get("@id"), str) else ""


def _parts(parts: Part | list[Part], *names: str) -> list[Part]:
    return [
        each
        for part in many(parts)
        for name in names
        for each in many(part.get(name))
        if isinstance(each, dict)
    ]


def _manifests(parts: list[Part]) -> Iterator[Part]:
    """Every manifest, and every collection that holds nothing but its address."""
    for part in parts:
        if members := _type(part) == "Collection" and _parts(
            part, "items", "collections", "manifests", "members"
        ):
            yield from _manifests(members)
        else:
            yield part


def _canvases(manifest: Part) -> list[Part]:
    return _parts(manifest, "items") or _parts(_parts(manifest, "sequences")[:1], "canvases")


def _image(canvas: Part) -> str:
    """The first picture painted on a canvas; of a choice, the default."""
    bodies = _parts(_parts(_parts(canvas, "items"), "items"), "body") + _parts(
        _parts(canvas, "images"), "resource"
    )
    while bodies:
        body = bodies.pop(0)
        if inner := _parts(body, "default", "item", "items", "source", "full"):
            bodies[:0] = inner
        elif _type(body) in ("Image", "") and is_web_address(_id(body)):
            return _bounded(body)
    return ""


def _bounded(body: Part) -> str:
    """Ask an image server that can scale for less than a huge original."""
    sides = (re.match(r"\d{1,9}", str(body.get(side))) for side in ("width", "height"))
    width, height = (int(side[0]) if side else 0 for side in sides)
    # A server with a limit of its own refuses a larger size, but keeps "max" within it.
    services = [
        each for each in _parts(body, "service") if not re.search("'max(Width|Height|Area)'", str(each))
    ]
    scales = any(re.search("level[12]", str(service.get("profile"))) for service in services)
    if scales and max(width, height) > limits.STORED_PICTURE_SIDE:
        size = f"{limits.STORED_PICTURE_SIDE}," if width >= height else f",{limits.STORED_PICTURE_SIDE}"
        return _FULL_SIZE.sub(rf"/full/{size}\1", _id(body))
    return _id(body)


def _artwork(
    key: str, image: str, manifest: Part, canvas: Part, alone: bool, language: str
) -> DocumentRecord:
    found, descriptions = {}, []
    for part in (manifest, canvas):  # The canvas's own facts win.
        for entry in _parts(part, "metadata"):
            value = _text(entry.get("value"), language)
            if role := _ROLE_OF.get(plain(_text(entry.get("label"), "en"))):
                found[role] = value
            else:
                descriptions.append(value)
        descriptions.append(_text(part.get("summary") or part.get("description"), language))
        statement = [entry.get("value") for entry in _parts(part, "requiredStatement")]
        stated = {
            "credit": _text(statement or part.get("attribution"), language),
            "rights": _text(part.get("rights") or part.get("license"), language),
            "url": next(map(_id, _parts(part, "homepage", "related")), ""),
        }
        found |= {role: value for role, value in stated.items() if value}
    whole, own = (_text(part.get("label"), language) for part in (manifest, canvas))
    title = (
        whole or own if alone else ": ".join(dict.fromkeys(text for text in (whole, own) if text.strip("-")))
    )
    return DocumentRecord(key, title, "", facts(found, descriptions), image, items=[ItemRecord(key)])


def _text(value: Any, language: str) -> str:
    """Plain text from either version's way of giving a value in several languages, perhaps in HTML."""
    by_language: dict[str, list[Any]] = {}
    for each in many(value):
        if not isinstance(each, dict):
            by_language.setdefault("none", []).append(each)
        elif single := each.get("@value") or each.get("value") or _id(each):
            by_language.setdefault(str(each.get("@language") or each.get("language") or "none"), []).append(
                single
            )
        else:
            by_language |= {code: many(texts) for code, texts in each.items()}
    order = (language.partition("-")[0], "none", "en")
    texts = next(
        (
            texts
            for wanted in order
            for code, texts in by_language.items()
            if code.partition("-")[0] == wanted
        ),
        next(iter(by_language.values()), []),
    )
    return "; ".join(filter(None, (" ".join(_without_markup(str(text)).split()) for text in texts)))


def _without_markup(text: str) -> str:
    return html.unescape(_MARKUP.sub("", _BREAK.sub(" ", text)) if _HTML.search(text) else text)
