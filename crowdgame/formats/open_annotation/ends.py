"""The two ends of an annotation: the words in its bodies, and the artworks that are its targets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from crowdgame.formats.album import is_web_address
from crowdgame.formats.html_text import text_of
from crowdgame.formats.open_annotation.nodes import Link, Nodes
from crowdgame.formats.open_annotation.vocabulary import key_of

_MEDIA_FRAGMENT = re.compile(r"#(?:xywh|t)=.*")


class Words(NamedTuple):
    text: str
    body: str  # The node that holds it, which may have a creator and a purpose of its own.


def _members(nodes: Nodes, name: str, end: str) -> Iterator[str]:
    """Every member of a set, and the default of a choice."""
    for given in nodes.all(name, end):
        members = nodes.all(given, "default") + nodes.all(given, "items") if isinstance(given, Link) else []
        yield from members[: 1 if members and nodes.says(given, "type", "choice") else None] or [given]


def words(nodes: Nodes, name: str) -> list[Words]:
    found = [Words(str(text), "") for text in nodes.all(name, "bodyvalue")]
    for body in _members(nodes, name, "body"):
        if not isinstance(body, Link):
            found.append(Words(body, ""))
            continue
        described = nodes.one(body, "source") or body
        texts = nodes.all(described, "value") or nodes.all(described, "preflabel")
        for text in (texts or nodes.all(described, "label"))[:1]:
            is_html = nodes.one(described, "format").startswith("text/html")
            found.append(Words(text_of(text) if is_html else str(text), body))
    return found


def tags(nodes: Nodes, name: str, tagging: bool) -> list[Words]:
    """A body is a tag by its own purpose, or else by its class, or else if the annotation is `tagging`."""
    found = words(nodes, name)
    # The drafts before the W3C's model, which IIIF 2 follows, give a tag a class and no purpose.
    classed = {each.body for each in found if nodes.says(each.body, "type", "tag")}

    def is_tag(body: str) -> bool:
        if nodes.all(body, "purpose"):
            return nodes.says(body, "purpose", "tagging")
        return body in classed if classed else tagging

    # The creator of a vocabulary's concept is not the one who tagged with it.
    return [Words(text, body if nodes.all(body, "value") else "") for text, body in found if is_tag(body)]


def artworks(nodes: Nodes, name: str) -> dict[str, str]:
    """By each target's key, its picture's address. A tag on a part of a picture is a tag on the picture."""
    found = {}
    for target in _members(nodes, name, "target"):
        source = nodes.one(target, "source", "full") or target
        whole = _MEDIA_FRAGMENT.sub("", str(source))
        is_picture = any(nodes.says(each, "type", "image", "stillimage") for each in (source, whole))
        found[key_of(target) or whole] = whole if is_picture and is_web_address(whole) else ""
    return {key: image for key, image in found.items() if key and not key.startswith("_:")}
