from django.db import models
from django.db.models import Q

from annotation.models.projects import Project

MAX_KEY_LENGTH = 500


class Document(models.Model):
    class Role(models.TextChoices):
        CORPUS = "corpus", "Corpus: for the crowd to answer"
        TRAINING = "training", "Training: gold answers, with feedback"
        CONTROL = "control", "Control: gold answers, hidden among the others"

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    batch = models.PositiveIntegerField(default=0, editable=False)
    key = models.CharField("id", max_length=MAX_KEY_LENGTH)
    role = models.CharField(max_length=10, choices=Role, default=Role.CORPUS)
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)
    data = models.JSONField(default=dict, blank=True)
    image = models.TextField(blank=True)  # A remote address, or a name in storage.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_document_per_key")]
        indexes = [models.Index(fields=["project"], condition=~Q(role="corpus"), name="gold_documents")]

    def __str__(self) -> str:
        return self.title or self.key


class Item(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="items")
    document = models.ForeignKey(Document, models.CASCADE, related_name="items", db_index=False)
    batch = models.PositiveIntegerField(default=0, editable=False)
    key = models.CharField("id", max_length=MAX_KEY_LENGTH)
    rank = models.BigIntegerField(default=0)  # Reading order within the document.
    data = models.JSONField(default=dict, blank=True)
    meta = models.JSONField(
        null=True, blank=True, editable=False
    )  # For the source's format alone; may hold gold.
    hidden = models.BooleanField(default=False)
    # The experts' verdicts by answer, resolved from their reviews.
    verdicts = models.JSONField(null=True, blank=True, editable=False)
    # Pending work: a worker clears `stale_since` only if `version` is still the one that it read.
    version = models.PositiveBigIntegerField(default=0, editable=False)
    stale_since = models.FloatField(null=True, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "key"], name="one_item_per_key")]
        indexes = [
            models.Index(
                fields=["project", "stale_since"], condition=Q(stale_since__isnull=False), name="stale_items"
            )
        ]

    def __str__(self) -> str:
        return self.key
