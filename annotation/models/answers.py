from datetime import UTC, datetime

from django.db import models
from django.db.models import Q

from annotation.models.content import Item
from annotation.models.projects import Project

MAX_ANSWER_LENGTH = 500
MAX_COMMENT_LENGTH = 2000


class Purpose(models.TextChoices):
    WORK = "work"
    TRAINING = "training"
    CONTROL = "control"


class Moderation(models.TextChoices):
    """Whether other players may see something that a player typed."""

    UNSEEN = "", "Not reported"
    BLOCKED = "blocked", "Held: on the blocklist"
    REPORTED = "reported", "Held: reported by a player"
    CLEARED = "cleared", "Cleared by staff"
    REMOVED = "removed", "Removed by staff"


class Interpretation(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="interpretations")
    item = models.ForeignKey(Item, models.CASCADE, related_name="interpretations", db_index=False)
    answer = models.CharField(max_length=MAX_ANSWER_LENGTH)
    moderation = models.CharField(max_length=10, choices=Moderation, default="", blank=True)

    # Workers keep the rest current.
    looked_up_in = models.CharField(
        max_length=12, blank=True
    )  # The language of `lemma`, `topic` and `suggestion`.
    lemma = models.CharField(max_length=MAX_ANSWER_LENGTH, blank=True)
    topic = models.CharField(max_length=50, blank=True)
    variant_of = models.CharField(max_length=MAX_ANSWER_LENGTH, blank=True)  # "dog", on "dogs".
    suggestion = models.CharField(max_length=MAX_ANSWER_LENGTH, blank=True)  # For a likely misspelling.
    annotations = models.PositiveIntegerField(default=0)
    agreements = models.PositiveIntegerField(default=0)
    disagreements = models.PositiveIntegerField(default=0)
    score = models.FloatField(default=0)
    probability = models.FloatField(default=0)
    state = models.CharField(max_length=12, blank=True)
    verdict = models.BooleanField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "answer"], name="one_interpretation_per_answer")
        ]
        indexes = [
            models.Index(fields=["project", "moderation"], condition=~Q(moderation=""), name="moderated"),
            models.Index(fields=["project", "answer"], condition=~Q(suggestion=""), name="misspellings"),
        ]

    def __str__(self) -> str:
        return self.answer


class Act(models.Model):
    """Something that a player did to an item. Rows are only ever added."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="%(class)s_set", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="%(class)s_set")
    player = models.ForeignKey("annotation.Player", models.RESTRICT, related_name="%(class)s_set")
    batch = models.PositiveIntegerField(default=0, editable=False)
    at = models.FloatField(null=True)  # Unix time; unknown for some imports.
    meta = models.JSONField(null=True, blank=True)  # What else an imported file recorded.

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["project", "at"], name="%(class)s_by_time")]

    @property
    def when(self) -> datetime | None:
        return None if self.at is None else datetime.fromtimestamp(self.at, UTC)


class Decided(Act):
    # These two go with the item, so they need no index or constraint of their own.
    interpretation = models.ForeignKey(
        Interpretation, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    task = models.ForeignKey(
        "annotation.Task", models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )
    seconds = models.FloatField(null=True)
    rating = models.FloatField(null=True)

    class Meta(Act.Meta):
        abstract = True


class Annotation(Decided):
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.WORK)
    typed = models.CharField(max_length=MAX_ANSWER_LENGTH, blank=True)
    prompted = models.BooleanField(default=False)

    class Meta(Decided.Meta):
        indexes = [
            *Decided.Meta.indexes,
            models.Index(fields=["player"], condition=~Q(purpose="work"), name="gold_annotations"),
        ]

    def __str__(self) -> str:
        return f"Annotation {self.pk}"


class Skip(Act):
    reason = models.CharField(max_length=100, blank=True)
    seconds = models.FloatField(null=True)

    def __str__(self) -> str:
        return self.reason or "skip"


class Comment(Act):
    reason = models.CharField(max_length=100, blank=True)
    text = models.TextField(blank=True)
    resolved = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text[:60] or self.reason
