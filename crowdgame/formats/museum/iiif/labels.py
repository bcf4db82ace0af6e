"""What a manifest says of an artwork, as plain text in one language."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from crowdgame.formats.html_text import text_of
from crowdgame.formats.museum.artworks import FACTS, facts
from crowdgame.formats.museum.iiif.parts import Part, id_of, inside
from crowdgame.formats.open_annotation.nodes import many
from crowdgame.formats.tabular.header import plain

_ROLE_OF = {name: role for role, names in FACTS.items() for name in names.split()}
# IIIF's HTML is well-formed, so a title such as "Head <fragment>" is plain text.
_HTML = re.compile(r"</[a-z]|/>|<(?:br|img)\b", re.IGNORECASE)


class Stated(NamedTuple):
    facts: dict[str, str]
    credits: list[str]
    descriptions: list[str]


def title(manifest: Part, canvas: Part, alone: bool, language: str) -> str:
    whole, own = (text(part.get("label"), language) for part in (manifest, canvas))
    if alone:
        return whole or own
    return ": ".join(dict.fromkeys(each for each in (whole, own) if each.strip("-")))


def stated(part: Part, language: str) -> Stated:
    by_role: defaultdict[str, list[str]] = defaultdict(list)
    descriptions: list[str] = []
    for entry in inside(part, "metadata"):
        role = _ROLE_OF.get(plain(text(entry.get("label"), "en")))
        (by_role[role] if role else descriptions).append(text(entry.get("value"), language))
    descriptions.append(text(part.get("summary") or part.get("description"), language))
    required = [each.get("value") for each in inside(part, "requiredStatement")] or [part.get("attribution")]
    # A provider's name may be followed by its postal address.
    providers = [text(each.get("label"), language).partition("; ")[0] for each in inside(part, "provider")]
    credits = [text(each, language) for each in required] + providers + by_role.pop("credit", [])
    by_role["rights"].append(text(part.get("rights") or part.get("license"), language))
    by_role["url"] = [id_of(each) for each in many(part.get("homepage") or part.get("related"))[:1]]
    found = {role: value for role, values in by_role.items() if (value := _joined(values))}
    return Stated(found, credits, descriptions)


def described(parts: list[Stated]) -> dict[str, Any]:
    """The facts of parts that hold one another. The innermost's win, but every credit must be shown."""
    found = {role: value for part in parts for role, value in part.facts.items()}
    found["credit"] = _joined([each for part in parts for each in part.credits])
    return facts(found, [each for part in parts for each in part.descriptions])


def text(value: Any, language: str) -> str:
    """From either version's way of giving a value in several languages, perhaps in HTML."""
    by_language = defaultdict(list)
    for each in many(value):
        if not isinstance(each, dict):
            by_language["none"].append(each)
        elif single := each.get("@value") or each.get("value") or id_of(each):
            by_language[str(each.get("@language") or each.get("language") or "none")].append(single)
        else:
            by_language |= {code: many(texts) for code, texts in each.items()}
    best = max(by_language, key=lambda code: _fit(code.lower(), language.lower()), default="none")
    written = map(str, by_language[best])
    return _joined([text_of(each) if _HTML.search(each) else " ".join(each.split()) for each in written])


def _fit(code: str, wanted: str) -> tuple[bool, ...]:
    """The very language, then another form of it, then text with no language, and then English."""
    base = code.partition("-")[0]
    return code == wanted, base == wanted.partition("-")[0], code == "none", base == "en"


def _joined(texts: list[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, texts)))
