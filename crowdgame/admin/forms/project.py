"""Forms for a project's name and settings."""

import copy
from collections.abc import Sequence
from itertools import count
from typing import Any

from django import forms
from django.utils.text import slugify

from annotation.kinds import KINDS
from annotation.models import Project
from annotation.models.projects import LANGUAGE_CODE, kind_choices
from crowdgame import projects
from validation.policy import PRESETS, Scoring

_FROM_PRESET = "As in the preset"
_YES_OR_NO = (("unknown", _FROM_PRESET), ("true", "Yes"), ("false", "No"))


class NamedProjectForm(forms.Form):
    name = forms.CharField(max_length=200, help_text="Players see it.")
    slug = forms.SlugField(
        label="Address",
        max_length=50,
        required=False,
        help_text="Used in links. Empty takes it from the name.",
    )

    def clean_slug(self) -> str:
        taken = Project.objects.filter
        if slug := self.cleaned_data["slug"]:
            if taken(slug=slug).exists():
                raise forms.ValidationError("This address is taken. Choose another.")
            return str(slug)
        stem = slugify(self.cleaned_data.get("name", ""))[:44].strip("-") or "project"
        options = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        return next(each for each in options if not taken(slug=each).exists())


class NewProjectForm(NamedProjectForm):
    kind = forms.ChoiceField(choices=kind_choices)
    language = forms.CharField(
        max_length=12,
        initial="en",
        validators=[LANGUAGE_CODE],
        help_text="Of the texts or tags, such as en or it.",
    )


class CloneForm(NamedProjectForm):
    corpus = forms.BooleanField(label="Copy the corpus documents too", required=False, initial=True)


class Lines(forms.CharField):
    """A list, typed with one entry on each line."""

    widget = forms.Textarea(attrs={"rows": 5})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).split("\n") if line.strip()]


class SettingsForm(forms.ModelForm[Project]):
    """Any few of a project's settings. Those that mean nothing for its kind are left out."""

    labels = Lines(required=False, strip=False, help_text="One on each line. Players choose among them.")
    completion_url = forms.URLField(
        label="Completion address", max_length=500, required=False, assume_scheme="https"
    )

    class Meta:
        model = Project
        fields = [name for name in projects.SETTINGS if name not in ("state", "verdict_words")]
        labels = {
            "public": "List it on the front page",
            "guests": "Guests may play",
            "ask_profile": "Ask for a profile",
            "policy": "Preset",
            "min_seconds": "Fastest decision, in seconds",
            "drop_malformed": "Drop malformed answers",
            "min_rating": "Pass mark",
            "lease_seconds": "Lease, in seconds",
        }
        widgets = {
            "instructions": forms.Textarea(attrs={"rows": 12}),
            "consent": forms.Textarea(attrs={"rows": 5}),
            "blocklist": forms.Textarea(attrs={"rows": 3}),
        }

    def __init__(
        self, data: Any = None, files: Any = None, *, project: Project, names: Sequence[str]
    ) -> None:
        super().__init__(data, files, instance=copy.copy(project))
        kind = KINDS[project.kind]
        presets = [name for name, policy in PRESETS.items() if not (policy.adaptive and kind.many_answers)]
        self._choose("policy", [(name, name) for name in presets])
        self._choose("scoring", [("", _FROM_PRESET), *rule_choices(kind.many_answers)])
        self._choose("spacy_model", [("", "None"), *((name, name) for name in projects.spacy_models())])
        for name in ("drop_malformed", "profiling"):
            self.fields[name].widget.choices = _YES_OR_NO
        for name, value in vars(PRESETS[project.policy]).items():
            if isinstance(self.fields[name], forms.IntegerField):
                self.fields[name].widget.attrs["placeholder"] = value
        applies = {
            "labels": kind.needs_labels,
            "spacy_model": kind.shared_document,
            "drop_malformed": kind.shared_document,
            "confidence": not kind.many_answers,
            "accept_score": kind.many_answers,
            "reject_score": kind.many_answers,
        }
        self.fields = {name: self.fields[name] for name in names if applies.get(name, True)}

    def _choose(self, name: str, choices: list[tuple[str, str]]) -> None:
        old = self.fields[name]
        self.fields[name] = forms.ChoiceField(
            choices=choices, required=old.required, label=old.label, help_text=old.help_text
        )

    def clean_labels(self) -> list[str]:
        labels: list[str] = self.cleaned_data["labels"]
        if len(labels) == 1 and labels != self.instance.labels:  # As from “good, bad”.
            raise forms.ValidationError(
                "This is a single label. Give at least two, each on a line of its own."
            )
        return labels

    def clean(self) -> None:
        super().clean()
        vars(self.instance).update(self.cleaned_data)
        for name, message in projects.setting_errors(self.instance).items():
            if name not in self.errors:
                self.add_error(name if name in self.fields else None, message)


def rule_choices(many_answers: bool) -> list[tuple[str, str]]:
    rules = {
        Scoring.ANNOTATIONS: "A: annotations alone",
        Scoring.UPVOTES: "A+Va: plus agreements",
        Scoring.FULL: "A+Va-Vd: plus agreements, minus disagreements",
        Scoring.MODEL: "The reliability model",
    }
    return [
        (rule.value, text) for rule, text in rules.items() if not (many_answers and rule == Scoring.MODEL)
    ]
