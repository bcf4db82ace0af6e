"""Finding projects, and checking and changing their settings."""

import csv
import io
from collections.abc import Mapping
from importlib.metadata import entry_points
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from annotation.kinds import KINDS
from annotation.models import Item, Project
from crowdgame.deletion import DELETED
from crowdgame.problems import Problem
from crowdgame.published import gold_documents, visible_items
from crowdgame.verdict_words import remap_verdicts
from validation.policy import PRESETS, Scoring

SETTINGS = tuple(
    field.name
    for field in Project._meta.fields
    if field.editable and field.name not in ("id", "slug", "kind")
)
MAX_LABELS = 1000
_WORDS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_VERDICTS = {"useful": True, "not_useful": False, "none": None}


def existing() -> models.QuerySet[Project]:
    return Project.objects.exclude(slug__startswith=DELETED)


def find(slug: str) -> Project:
    project = existing().filter(slug=slug).first()
    if project is None:
        known = ", ".join(existing().order_by("slug").values_list("slug", flat=True)[:20]) or "none yet"
        raise Problem(f"There is no project “{slug}”. Projects: {known}.")
    return project


def spacy_models() -> list[str]:
    """What a requester may name. spaCy itself would also load any folder on the server, or import any package."""
    return sorted(each.name for each in entry_points(group="spacy_models"))


def setting_errors(project: Project) -> dict[str, str]:
    """What is wrong with a project's settings, by field, beyond what each field checks by itself."""
    errors = {}
    if project.policy not in PRESETS:
        errors["policy"] = f"Choose one of {', '.join(PRESETS)}."
    if project.scoring and project.scoring not in list(Scoring):
        errors["scoring"] = f"Choose one of {', '.join(Scoring)}."
    kind, labels = KINDS.get(project.kind), project.labels
    if (
        kind
        and kind.many_answers
        and (project.scoring or PRESETS.get(project.policy, PRESETS["six"]).scoring) == Scoring.MODEL
    ):
        errors["policy"] = "Adaptive stopping needs a kind in which each item has one true answer."
    if not isinstance(labels, list) or not all(
        isinstance(each, str) and 0 < len(each) <= 500 for each in labels
    ):
        errors["labels"] = "Give a list of labels, each of 1 to 500 characters."
    elif len(set(labels)) < len(labels) or len(labels) > MAX_LABELS:
        errors["labels"] = f"Give each label once, and at most {MAX_LABELS:,}."
    elif kind and kind.needs_labels and project.state == Project.State.OPEN and len(labels) < 2:
        errors["labels"] = "An open project needs at least two labels, such as labels=yes,no."
    elif lost := _lost_gold(project):
        errors["labels"] = f"“{lost}” is the gold of a training or control item. Give that other gold first."
    words = project.verdict_words
    if not isinstance(words, dict) or not all(
        each is None or isinstance(each, bool) for each in words.values()
    ):
        errors["verdict_words"] = "Map each word to true (useful), false (not useful) or null (no verdict)."
    return errors


def _lost_gold(project: Project) -> str:
    """A label that is being taken away although players are tested on it."""
    stored = Project.objects.filter(pk=project.pk).values_list("labels", flat=True).first() or []
    if not (removed := set(stored) - set(project.labels)):
        return ""
    tests = Item.objects.filter(document__in=gold_documents(project), hidden=False, verdicts__isnull=False)
    verdicts = filter(None, tests.values_list("verdicts", flat=True))
    gold: set[str] = {label for each in verdicts for label, right in each.items() if right}
    return min(removed & gold, default="")


def check(project: Project) -> None:
    errors = setting_errors(project)
    try:
        project.clean_fields()
    except ValidationError as error:
        errors |= {name: " ".join(messages) for name, messages in error.message_dict.items()}
    if errors:
        raise Problem(" ".join(f"{name}: {message}" for name, message in errors.items()))


def configure(project: Project, changes: Mapping[str, Any]) -> None:
    """Check and save settings. Workers then re-evaluate the items, if those depend on them."""
    if changes.get("state") == Project.State.OPEN and not visible_items(project).exists():
        raise Problem("There is nothing to play yet. Add some items first.")
    vars(project).update(changes)
    check(project)
    project.save(update_fields=list(changes))
    if "verdict_words" in changes:
        remap_verdicts(project)


def parse_settings(texts: Mapping[str, str]) -> dict[str, Any]:
    """Values for `--set KEY=VALUE`."""
    return {name: _parse(name, text) for name, text in texts.items()}


def as_typed(value: object) -> str:
    """A setting as `parse_settings` would take it back."""
    if isinstance(value, dict):
        meanings = {verdict: meaning for meaning, verdict in _VERDICTS.items()}
        value = [f"{word}:{meanings[verdict]}" for word, verdict in value.items()]
    if isinstance(value, list):
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(value)
        return line.getvalue()
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _parse(name: str, text: str) -> Any:
    if name not in SETTINGS:
        raise Problem(f"There is no setting “{name}”. Settings: {', '.join(SETTINGS)}.")
    field = Project._meta.get_field(name)
    assert isinstance(field, models.Field)
    if name in ("labels", "verdict_words"):
        parts = [part.strip() for part in next(csv.reader([text], skipinitialspace=True), []) if part.strip()]
        return parts if name == "labels" else dict(map(_verdict_word, parts))
    if field.null and not text:
        return None
    try:
        if isinstance(field, models.BooleanField):
            return field.to_python(_WORDS.get(text.lower(), text))
        value = field.to_python(text.lower() if name in ("state", "policy") else text)
    except ValidationError as error:
        raise Problem(f"{name}: {' '.join(error.messages)}") from error
    if value != value:
        raise Problem(f"{name}: “{text}” is not a number.")
    return value


def _verdict_word(pair: str) -> tuple[str, bool | None]:
    word, _, meaning = pair.rpartition(":")
    if not word or meaning not in _VERDICTS:
        raise Problem(f"verdict_words: write “{pair}” as WORD:useful, WORD:not_useful or WORD:none.")
    return word, _VERDICTS[meaning]
