"""Bring each language's .po files in step with the source, and compile them. It needs no gettext tools.

python -m scripts.translations [NEW_LANGUAGE]
"""

import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import django
from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import templatize

from annotation.kinds import KINDS
from reputation.lexicon.topics import TOPICS
from reputation.questionnaire import QUESTIONS

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "crowdgame" / "locale"
PYTHON = ("crowdgame/pages/*.py", "crowdgame/play/*.py", "crowdgame/api/play.py", "crowdgame/api/codec.py")
NOT_FOR_PLAYERS = {"admin", "api", "unfold", "registration"}
KEYWORDS = {"_": None, "gettext": None, "ngettext": (1, 2)}
Message = str | tuple[str, str]


def _found(method: str, text: str, path: Path) -> Iterator[tuple[Any, Path]]:
    return ((message, path) for _, message, *_ in extract(method, io.BytesIO(text.encode()), KEYWORDS))


def _server_messages() -> Iterator[tuple[Message, Path]]:
    for path in sorted(path for pattern in PYTHON for path in ROOT.glob(pattern)):
        yield from _found("python", path.read_text(), path)
    for path in sorted((ROOT / "templates").rglob("*.html")):
        if path.relative_to(ROOT / "templates").parts[0] not in NOT_FOR_PLAYERS:
            yield from _found("python", re.sub(r"(?m)^\s+", "", templatize(path.read_text())), path)
    # The layers below know nothing of Django, so their wording is plain data.
    for kind in KINDS.values():
        yield from ((text, ROOT / "annotation/kinds") for text in (*kind.wording, *kind.class_names.values()))
    for question in QUESTIONS:
        yield from (
            (text, ROOT / "reputation/questionnaire.py") for text in (question.text, *question.choices)
        )
    yield from ((topic, ROOT / "reputation/lexicon/topics.py") for topic in TOPICS)


def _browser_messages() -> Iterator[tuple[Message, Path]]:
    for path in sorted((ROOT / "crowdgame/static/play").rglob("*.js")):
        yield from _found("javascript", path.read_text(), path)


DOMAINS = {"django": _server_messages, "djangojs": _browser_messages}


def template(domain: str) -> Catalog:
    catalog = Catalog(project="crowdgame")
    for message, path in DOMAINS[domain]():
        catalog.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
    return catalog


def po_path(language: str, domain: str) -> Path:
    return LOCALES / language / "LC_MESSAGES" / f"{domain}.po"


def read(language: str, domain: str) -> Catalog:
    with po_path(language, domain).open("rb") as file:
        return read_po(file)


def update(language: str, domain: str) -> None:
    path = po_path(language, domain)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalog = read(language, domain) if path.exists() else Catalog(language, project="crowdgame", fuzzy=False)
    catalog.update(template(domain), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as po, path.with_suffix(".mo").open("wb") as mo:
        write_po(po, catalog, width=110, ignore_obsolete=True, include_lineno=False)
        write_mo(mo, catalog)
    missing = sum(not (each.string and all(each.string)) for each in catalog if each.id)
    print(f"{path.relative_to(ROOT)}: {len(catalog)} strings, {missing} to translate")


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crowdgame.settings")
    django.setup()
    for name in sorted({*sys.argv[1:], *(folder.name for folder in LOCALES.glob("*"))}):
        for each in DOMAINS:
            update(name, each)
