"""Forms for what comes into a project and what leaves it."""

import hashlib
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.utils.text import slugify

from annotation.kinds import KINDS
from annotation.kinds.base import Kind
from annotation.models import Document, Project
from crowdgame.admin.forms.project import rule_choices
from crowdgame.exports.service import formats_of
from crowdgame.formats import registry
from crowdgame.formats.cells import write_rows

MAX_PASTED = 500_000  # Characters.
_TAG_COLUMNS = "id title image creator date credit tag user verdict"
_LABEL_COLUMNS = "id title image text gold explanation"


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class Files(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list["File[bytes]"]:
        return [super(Files, self).clean(each, initial) for each in data or ()]


def upload_limits(suffixes: Sequence[str]) -> dict[str, object]:
    """Attributes with which the browser refuses before it sends anything."""
    return {
        "accept": ",".join(suffixes),
        "data-max-bytes": settings.MAX_UPLOAD_BYTES,
        "data-max-files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }


class PurposeForm(forms.Form):
    role = forms.ChoiceField(label="Use them as", choices=Document.Role.choices)
    gold = forms.BooleanField(label="Take the files’ coreference chains as gold", required=False)

    def __init__(self, *sent: Any, kind: Kind, **options: Any) -> None:
        super().__init__(*sent, **options)
        self.kind = kind
        if not kind.shared_document:
            del self.fields["gold"]

    def options(self) -> dict[str, Any]:
        """For `ImportOptions`."""
        return {"role": self.cleaned_data["role"], "gold": self.cleaned_data.get("gold", False)}


class UploadForm(PurposeForm):
    files = Files(required=False, allow_empty_file=True)  # type: ignore[assignment]
    title = forms.CharField(max_length=100, required=False)
    text = forms.CharField(max_length=MAX_PASTED, required=False, widget=forms.Textarea(attrs={"rows": 6}))

    def __init__(self, *sent: Any, kind: Kind, **options: Any) -> None:
        super().__init__(*sent, kind=kind, **options)
        self.fields["files"].widget.attrs |= upload_limits(registry.suffixes(kind.name))
        if not kind.shared_document:
            del self.fields["title"]
            self.fields["text"].label = "Texts, one on each line"
        if not (kind.shared_document or kind.needs_labels):
            del self.fields["text"]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["files"] or self.cleaned_data.get("text")):
            self.add_error(
                "files", "Choose a file" + (", or paste a text." if "text" in self.fields else ".")
            )

    def uploads(self) -> list["File[bytes]"]:
        pasted = self.cleaned_data.get("text", "").replace("\r\n", "\n")
        return [*self.cleaned_data["files"], *([self._as_file(pasted)] if pasted else [])]

    def _as_file(self, text: str) -> "File[bytes]":
        # Ids come from the file's name, so the same text gets the same ones and another text gets others.
        name = slugify(self.cleaned_data.get("title", ""), allow_unicode=True)[:50]
        name = name or f"pasted-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
        if self.kind.shared_document:
            return ContentFile(text.encode(), f"{name}.txt")
        table, lines = io.BytesIO(), filter(None, map(str.strip, text.split("\n")))
        write_rows(table, ["id", "text"], ([f"{name}-{n}", line] for n, line in enumerate(lines, 1)))
        return ContentFile(table.getvalue(), f"{name}.csv")


class ColumnsForm(PurposeForm):
    def __init__(self, *sent: Any, kind: Kind, header: Sequence[str], **options: Any) -> None:
        super().__init__(*sent, kind=kind, **options)
        self.roles = (_TAG_COLUMNS if kind.free_text else _LABEL_COLUMNS).split() if header else []
        choices = [("", "Find it by its name"), *((name, name) for name in dict.fromkeys(header))]
        for role in self.roles:
            label = f"{role.capitalize()} column"
            self.fields[f"column_{role}"] = forms.ChoiceField(label=label, choices=choices, required=False)

    def options(self) -> dict[str, Any]:
        columns = {role: name for role in self.roles if (name := self.cleaned_data[f"column_{role}"])}
        return super().options() | {"columns": columns}


class TermsForm(forms.Form):
    file = forms.FileField(label="Term list")

    def __init__(self, *sent: Any) -> None:
        super().__init__(*sent)
        self.fields["file"].widget.attrs |= upload_limits(registry.TABLES.split())

    def clean_file(self) -> Any:
        if Path(self.cleaned_data["file"].name).suffix.lower() not in registry.TABLES.split():
            raise forms.ValidationError(f"A term list is a table: {registry.TABLES}.")
        return self.cleaned_data["file"]


class ExportForm(forms.Form):
    format = forms.ChoiceField(widget=forms.RadioSelect, initial="csv")
    answers = forms.ChoiceField(
        choices=(
            ("best", "Gold where there is some, else the crowd’s"),
            ("crowd", "The crowd’s alone"),
            ("gold", "Gold alone"),
        )
    )
    rule = forms.ChoiceField(label="Scoring rule", required=False)
    min_confidence = forms.FloatField(
        label="Confidence floor",
        min_value=0,
        max_value=1,
        initial=0,
        help_text="From 0 to 1. Answers below it are left out.",
    )
    profiles = forms.BooleanField(
        label="Include players’ questionnaire answers",
        required=False,
        help_text="Age, income and the like are personal data. Only owners can download such an export.",
    )

    def __init__(self, *sent: Any, project: Project, owner: bool) -> None:
        super().__init__(*sent)
        choices = {
            "format": [(name, each.title) for name, each in formats_of(project).items()],
            "rule": [("", "The project’s own"), *rule_choices(KINDS[project.kind].many_answers)],
        }
        for name, options in choices.items():
            self.fields[name].choices = options  # type: ignore[attr-defined]
        if not owner:
            del self.fields["profiles"]
