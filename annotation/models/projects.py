import secrets
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models, transaction

from annotation.kinds import KINDS

POLICY_FIELDS = (
    "quota",
    "validations",
    "scoring",
    "confidence",
    "min_seconds",
    "drop_malformed",
    "profiling",
    "accept_score",
    "reject_score",
)
# Changing one of these re-evaluates every item.
RESULT_FIELDS = ("policy", *POLICY_FIELDS, "labels", "language", "blocklist", "min_rating", "training_size")
LANGUAGE_CODE = RegexValidator(
    r"^[a-z]{2,3}([-_][A-Za-z0-9]{2,8})?\Z", "Give a language code, such as en or pt-BR."
)
_PRESET = "Leave empty for the preset's value."


def random_token() -> str:
    return secrets.token_hex(16)


def kind_choices() -> list[tuple[str, str]]:
    return [(name, kind.title) for name, kind in KINDS.items()]


def between(low: float, high: float) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Project(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        PAUSED = "paused"
        CLOSED = "closed"

    slug = models.SlugField(unique=True, help_text="The project's name in addresses and commands.")
    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=30, choices=kind_choices)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    description = models.CharField(max_length=300, blank=True, help_text="One line for the front page.")
    instructions = models.TextField(blank=True, max_length=50_000, help_text="For players, in Markdown.")
    language = models.CharField(
        max_length=12, default="en", validators=[LANGUAGE_CODE], help_text="Of the texts or tags, such as en."
    )
    spacy_model = models.CharField(
        "spaCy model",
        max_length=100,
        blank=True,
        help_text="Finds markables in other languages than English.",
    )
    labels = models.JSONField(default=list, blank=True)
    licence = models.CharField(
        max_length=200, default="CC0 1.0", help_text="Under which players give their answers."
    )
    public = models.BooleanField(default=True, help_text="Otherwise players need the invitation link.")
    guests = models.BooleanField(default=True, help_text="Allow play without an account.")
    ask_profile = models.BooleanField(default=False, help_text="Offer players the optional questionnaire.")
    blocklist = models.TextField(
        blank=True, max_length=50_000, help_text="More words to keep from players, one on each line."
    )
    verdict_words = models.JSONField(default=dict, blank=True)

    policy = models.CharField(max_length=20, default="six")
    quota = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=between(1, 100), help_text=f"Annotators per item. {_PRESET}"
    )
    validations = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=between(0, 100), help_text=f"Per interpretation. {_PRESET}"
    )
    scoring = models.CharField(max_length=10, blank=True, help_text=_PRESET)
    confidence = models.FloatField(
        null=True,
        blank=True,
        validators=between(0.5, 0.9999),
        help_text=f"The adaptive policy stops at this probability. {_PRESET}",
    )
    min_seconds = models.FloatField(
        null=True,
        blank=True,
        validators=between(0, 600),
        help_text=f"Faster decisions do not count. {_PRESET}",
    )
    drop_malformed = models.BooleanField(null=True, blank=True, help_text=_PRESET)
    profiling = models.BooleanField(null=True, blank=True, help_text=f"Exclude spammers. {_PRESET}")
    accept_score = models.SmallIntegerField(
        null=True, blank=True, validators=between(1, 100), help_text=f"Accepts a tag. {_PRESET}"
    )
    reject_score = models.SmallIntegerField(
        null=True, blank=True, validators=between(-100, 0), help_text=f"Rejects a tag. {_PRESET}"
    )

    min_rating = models.PositiveSmallIntegerField(
        default=50, validators=between(0, 100), help_text="The percentage right that unlocks real items."
    )
    training_size = models.PositiveSmallIntegerField(
        default=10, validators=between(1, 1000), help_text="Training answers before a player is rated."
    )
    control_every = models.PositiveSmallIntegerField(
        default=20,
        validators=between(0, 10_000),
        help_text="Tasks between runs of control items; 0 for none.",
    )
    lease_seconds = models.PositiveIntegerField(
        default=300, validators=between(1, 86_400), help_text="How long a task is held for its player."
    )

    consent = models.TextField(
        blank=True, max_length=50_000, help_text="What paid participants agree to first, in Markdown."
    )
    paid_tasks = models.PositiveIntegerField(
        default=0, validators=between(0, 100_000), help_text="Tasks per paid participant; 0 for no paid link."
    )
    completion_code = models.CharField(max_length=100, blank=True)
    completion_url = models.URLField("completion address", max_length=500, blank=True)

    created = models.DateTimeField(auto_now_add=True)
    invitation = models.CharField(max_length=32, default=random_token, editable=False)
    image_hosts = models.JSONField(default=list, editable=False)
    # Changes whenever something that a process may have cached about the project does.
    stamp = models.CharField(max_length=32, default=random_token, editable=False)
    # Rows of a later batch, and openings of a later position, belong to an import still under way.
    published = models.PositiveIntegerField(default=0, editable=False)
    last_position = models.PositiveBigIntegerField(default=0, editable=False)
    # While every item is being re-evaluated: the id of the last one reached.
    recheck_after = models.PositiveBigIntegerField(null=True, editable=False)
    recheck_settings = models.BooleanField(default=False, editable=False)  # Or only the model changed.

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        """Save the settings alone, so that a form cannot undo what an import or a worker just recorded."""
        if self._state.adding:
            super().save(**kwargs)
            return
        kwargs["update_fields"] = kwargs.get("update_fields") or [
            field.name for field in self._meta.fields if field.editable and not field.primary_key
        ]
        with transaction.atomic():
            before = Project.objects.values(*RESULT_FIELDS).get(pk=self.pk)
            super().save(**kwargs)
            self.touch(recheck=before != Project.objects.values(*RESULT_FIELDS).get(pk=self.pk))

    def touch(self, recheck: bool = False, **columns: Any) -> None:
        """Drop every process's cached view of the project and, if asked, re-evaluate every item."""
        columns["stamp"] = random_token()
        if recheck:
            columns |= {"recheck_after": 0, "recheck_settings": True}
        Project.objects.filter(pk=self.pk).update(**columns)
        vars(self).update(columns)


class Member(models.Model):
    class Role(models.TextChoices):
        OWNER = "owner"
        REVIEWER = "reviewer"
        RESEARCHER = "researcher"

    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_per_member")]

    def __str__(self) -> str:
        return f"{self.user} ({self.role})"


class Batch(models.Model):
    """The one import under way in a project. Its rows carry the number `project.published + 1`."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="batch")
    new_project = models.BooleanField(default=False)  # The project goes too if the import fails.

    def __str__(self) -> str:
        return f"Import into {self.project}"
