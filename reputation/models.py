from django.db import models
from django.db.models import Q

from annotation.models import Interpretation, Item, Player, Project
from reputation.opinions import Opinion


class Ledger(models.Model):
    """What one item has added to each player's counts: points, profile and reviewed work."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="ledger")
    entries = models.JSONField()  # {player id: {name: count}}

    def __str__(self) -> str:
        return f"Ledger of item {self.item_id}"


class Standing(models.Model):
    """The sum of a player's ledger entries, and what follows from it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="standing")
    project = models.ForeignKey(Project, models.CASCADE, related_name="standings", db_index=False)
    counts = models.JSONField(default=dict)
    version = models.PositiveBigIntegerField(default=0)
    stale = models.BooleanField(default=True)
    regraded = models.BooleanField(default=False)  # The gold behind the player's rating has changed.

    decisions = models.PositiveIntegerField(default=0)
    points = models.IntegerField(default=0)
    week = models.CharField(max_length=8, blank=True)  # The last ISO week in which points were earned.
    week_points = models.IntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    wrong = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["project", "points"], name="leaderboard"),
            models.Index(fields=["project", "week", "week_points"], name="weekly_leaderboard"),
            models.Index(fields=["project"], condition=Q(stale=True), name="stale_standings"),
        ]

    def __str__(self) -> str:
        return f"{self.points} points"

    @property
    def opinion(self) -> Opinion:
        return Opinion(self.right, self.wrong)


class Prediction(models.Model):
    """How useful the model expects a tag to be. It never changes a result."""

    interpretation = models.OneToOneField(
        Interpretation, models.CASCADE, primary_key=True, related_name="prediction"
    )
    project = models.ForeignKey(Project, models.CASCADE, related_name="predictions", db_index=False)
    usefulness = models.FloatField()
    reasons = models.JSONField(default=list)
    priority = models.FloatField(default=0)

    class Meta:
        indexes = [models.Index(fields=["project", "priority"], name="tag_review_queue")]

    def __str__(self) -> str:
        return f"{self.usefulness:.0%} useful"


class Forecast(models.Model):
    """The last training run of a project's usefulness model."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="forecast")
    basis = models.CharField(max_length=200)  # Changes when there is something new to learn from.
    at = models.FloatField()
    seconds = models.FloatField()
    note = models.TextField(blank=True)  # Why nothing was predicted, if so.
    cutoffs = models.JSONField(default=list)  # Each a `reputation.usefulness.prediction.Cutoff`.

    def __str__(self) -> str:
        return self.note or "Predictions are ready."


class Term(models.Model):
    """An entry of the requester's vocabulary, such as AAT or Wikidata."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="terms", db_index=False)
    term = models.CharField(max_length=500)
    lemma = models.CharField(max_length=500, blank=True)  # Filled in by a worker.
    uri = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "term"], name="one_uri_per_term")]

    def __str__(self) -> str:
        return self.term
