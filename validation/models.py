from django.conf import settings
from django.db import models

from annotation.models import Decided, Interpretation, Item, Project
from validation import verdicts
from validation.evidence import State


class Validation(Decided):
    agree = models.BooleanField()

    def __str__(self) -> str:
        return "agree" if self.agree else "disagree"


class Review(models.Model):
    """An expert's verdict on one interpretation."""

    class Precedence(models.IntegerChoices):
        """Whose word is gold when experts differ on an item with one true answer."""

        BULK = verdicts.BULK
        IMPORTED = 1
        LEAD = 2  # The imported expert who reviewed most of the document.
        STAFF = 3

    project = models.ForeignKey(Project, models.CASCADE, related_name="reviews")
    item = models.ForeignKey(Item, models.CASCADE, related_name="reviews")
    interpretation = models.ForeignKey(
        Interpretation, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    batch = models.PositiveIntegerField(default=0, editable=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    reviewer = models.CharField(max_length=500, blank=True)  # As exports name them.
    precedence = models.PositiveSmallIntegerField(choices=Precedence, default=Precedence.STAFF)
    verdict = models.BooleanField(null=True, blank=True)
    word = models.CharField(max_length=500, blank=True)  # The source's own word for the verdict.
    explanation = models.TextField(blank=True)
    at = models.FloatField(null=True)
    meta = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Review by {self.reviewer}"


class Result(models.Model):
    """What the game believes about an item. An item that nobody has touched has no row."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="result")
    project = models.ForeignKey(Project, models.CASCADE, related_name="results", db_index=False)
    answers = models.JSONField(default=list)
    confidence = models.FloatField(default=0)
    state = models.CharField(max_length=12, choices=[(state.value, state.title()) for state in State])
    decisions = models.PositiveIntegerField(default=0)
    wanted = models.PositiveIntegerField(default=0)  # Players that it still waits for.
    disputed = models.BooleanField(default=False)
    priority = models.FloatField(default=0)  # For the review queue.

    class Meta:
        indexes = [
            models.Index(fields=["project", "state", "priority"], name="results_by_state"),
            models.Index(fields=["project", "item"], name="results_in_order"),
            # Holds all that the dashboard counts, in the order that it groups by.
            models.Index(
                fields=["project", "state", "wanted", "disputed", "decisions"], name="results_tally"
            ),
        ]

    def __str__(self) -> str:
        return " | ".join(self.answers)


class Fit(models.Model):
    """The stored parameters of a project's reliability model."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="fit")
    parameters = models.BinaryField()
    decisions = models.PositiveBigIntegerField()
    at = models.FloatField()

    def __str__(self) -> str:
        return f"Fit on {self.decisions} decisions"
