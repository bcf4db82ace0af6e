"""The demo's three projects, each part-played so that a visitor meets every mode and the admin has results."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.db.models import F

from annotation.kinds import KINDS
from annotation.kinds.anaphora.answers import link
from annotation.models import Document, Player, Project
from crowdgame.deletion import destroy
from crowdgame.demo import pictures, statements
from crowdgame.demo.crowd import Crowd
from crowdgame.formats import registry
from crowdgame.formats.records import DocumentRecord, ItemRecord, ReadOptions, ReviewRecord
from crowdgame.imports.service import ImportOptions, import_records
from validation.judge import Judge
from validation.policy import PRESETS

TEXTS = Path(__file__).parent / "texts"
REVIEWER = "model-labelled"
_DEMO_ACCOUNT = "crowdgame demo"


def _load(project: Project, documents: list[DocumentRecord], role: str = "corpus", **settings: Any) -> None:
    import_records(project, [documents], ImportOptions(role=role, settings=settings))


def _crowd(project: Project) -> Crowd:
    return Crowd(Judge(PRESETS["six"], KINDS[project.kind], project.labels))


def _texts(role: str) -> list[DocumentRecord]:
    options = ReadOptions("anaphora", training=True)
    records = (
        record for path in sorted(TEXTS.glob(f"{role}-*.txt")) for record in registry.read(path, options)
    )
    return [record for record in records if isinstance(record, DocumentRecord)]


def _anaphora(project: Project) -> None:
    for role in (Document.Role.TRAINING, Document.Role.CONTROL):
        _load(project, _texts(role), role)
    crowd, documents = _crowd(project), _texts("corpus")
    for number, document in enumerate(documents):
        for position, item in enumerate(document.items):
            right = item.reviews[0].answer
            nearby = (str(link("DO", [each.key])) for each in document.items[max(position - 3, 0) : position])
            question = crowd.one_of(right, [each for each in ("DN", "NR", *nearby) if each != right])
            # The first text is finished and reviewed, the second needs a last player, and the third is new.
            annotators = (6, 5 if position % 3 == 0 else 6, 2)[number]
            item.decisions = crowd.play(
                question, annotators, validate=number == 0, spam="DN" if number == 0 else ""
            )
            item.reviews = item.reviews if number == 0 else []
    _load(project, documents)


def _choice(project: Project) -> None:
    def row(key: str, text: str, **history: Any) -> DocumentRecord:
        return DocumentRecord(key, text=text, items=[ItemRecord(key, **history)])

    lessons = [
        row(f"lesson-{n}", text, reviews=[ReviewRecord(REVIEWER, label, explanation=why)])
        for n, (text, label, why) in enumerate(statements.TRAINING, 1)
    ]
    _load(project, lessons, Document.Role.TRAINING)
    crowd, rows = _crowd(project), []
    for n, (text, label) in enumerate(statements.STATEMENTS, 1):
        question, finished = crowd.one_of(label, [each for each in project.labels if each != label]), n > 12
        decisions = crowd.play(question, 6 if finished else n % 2, validate=finished)
        rows.append(
            row(f"line-{n}", text, decisions=decisions, reviews=[ReviewRecord(REVIEWER, label)] * (n > 18))
        )
    _load(project, rows)


def _tagging(project: Project) -> None:
    crowd, artworks = _crowd(project), []
    for number, picture in enumerate(pictures.PICTURES):
        question = crowd.some_of(picture.fitting, picture.unfitting)
        item = ItemRecord(
            picture.key, decisions=crowd.play(question, 6 if number else 3, validate=number > 1)
        )
        if number > 1:
            tags = dict.fromkeys(each.answer for each in item.decisions)
            item.reviews = [ReviewRecord(REVIEWER, tag, tag in picture.fitting) for tag in tags]
        data = {"credit": pictures.CREDIT, "rights": pictures.RIGHTS, "catalogue": picture.description}
        artworks.append(
            DocumentRecord(picture.key, picture.title, data=data, picture=picture.png(), items=[item])
        )
    _load(project, artworks)


_NOTE = "This is a demo. The other players are simulated, and the training answers are model-labelled."
_PROJECTS: dict[str, tuple[Callable[[Project], None], dict[str, Any]]] = {
    "casebook": (
        _anaphora,
        {
            "kind": "anaphora",
            "name": "Inspector Quill’s casebook",
            "description": "Read three short mysteries, and work out who “she”, “it” and “they” are.",
            "training_size": 6,
        },
    ),
    "gallery": (
        _tagging,
        {
            "kind": "tagging",
            "name": "The evidence gallery",
            "description": "Describe six pictures, so that others can find them.",
            "ask_profile": True,
        },
    ),
    "witnesses": (
        _choice,
        {
            "kind": "choice",
            "name": "Witness statements",
            "description": "Did the witness see it, hear about it, or only guess?",
            "labels": statements.LABELS,
            "policy": "adaptive",
        },
    ),
}


def build(progress: Callable[[str], object] = str) -> None:
    """Create the demo projects that are missing. What visitors did in the others is kept."""
    for slug, (fill, settings) in _PROJECTS.items():
        if Project.objects.filter(slug=slug).exists():
            continue
        progress(f"Preparing “{settings['name']}”")
        project = Project.objects.create(slug=slug, instructions=_NOTE, **settings)
        try:
            fill(project)
        except BaseException:
            destroy(project)
            raise
        Player.objects.filter(project=project).update(name=F("key"), key="", simulated=True, listed=True)
        project.touch(state=Project.State.OPEN)


def admin_account() -> tuple[str, str]:
    """The demo's own superuser, with a new password each time. Somebody else's `admin` is left alone."""
    user = User.objects.filter(last_name=_DEMO_ACCOUNT, is_superuser=True).first()
    if user is None:
        name = f"admin-{secrets.token_hex(2)}" if User.objects.filter(username="admin").exists() else "admin"
        user = User(username=name, last_name=_DEMO_ACCOUNT, is_staff=True, is_superuser=True)
    password = secrets.token_hex(10)
    user.set_password(password)
    user.save()
    return user.username, password
