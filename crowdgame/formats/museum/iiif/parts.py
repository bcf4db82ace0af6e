"""The objects of a IIIF document, in either version's spelling."""

from typing import Any

from crowdgame.formats.open_annotation.nodes import many

Part = dict[str, Any]


def type_of(part: Part) -> str:
    return str(next(iter(many(part.get("type") or part.get("@type"))), "")).rpartition(":")[2]


def id_of(link: object) -> str:
    """Version 2 may give a link as its address alone."""
    address = link.get("id") or link.get("@id") if isinstance(link, dict) else link
    return address if isinstance(address, str) else ""


def inside(parts: Part | list[Part], *names: str) -> list[Part]:
    return [
        each
        for part in many(parts)
        for name in names
        for each in many(part.get(name))
        if isinstance(each, dict)
    ]
