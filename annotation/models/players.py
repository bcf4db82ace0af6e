import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce

from annotation.models.answers import Interpretation, Moderation, Purpose
from annotation.models.content import MAX_KEY_LENGTH, Document, Item
from annotation.models.projects import Project, random_token


def random_pseudonym() -> str:
    return f"p{secrets.token_hex(6)}"


class Player(models.Model):
    class Override(models.TextChoices):
        NONE = "", "Follow the spam profile"
        EXCLUDE = "exclude", "Excluded by a requester"
        REINSTATE = "reinstate", "Reinstated by a requester"

    project = models.ForeignKey(Project, models.CASCADE, related_name="players")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="players"
    )
    batch = models.PositiveIntegerField(default=0, editable=False)
    key = models.CharField("id in the source", max_length=MAX_KEY_LENGTH, blank=True)
    pseudonym = models.CharField(max_length=20, default=random_pseudonym, editable=False)
    token = models.CharField(max_length=32, default=random_token, unique=True, editable=False)
    anonymous = models.BooleanField(default=True)  # Played without an account.
    simulated = models.BooleanField(default=False)
    trial = models.BooleanField(default=False)  # A requester trying the project: nothing counts.
    joined = models.FloatField(null=True, editable=False)
    last_seen = models.FloatField(null=True, editable=False)

    name = models.CharField(max_length=40, blank=True)
    name_moderation = models.CharField(max_length=10, choices=Moderation, default="", blank=True)
    listed = models.BooleanField(default=True)  # On the leaderboards.
    points_seen = models.IntegerField(default=0, editable=False)
    profile = models.JSONField(default=dict, blank=True)
    participant = models.CharField(max_length=100, blank=True)  # The id from a paid platform's link.
    study = models.JSONField(default=dict, blank=True)  # That link's other parameters, and consent.

    # What the layers above decided.
    rating = models.FloatField(null=True, blank=True)
    gold_answers = models.PositiveIntegerField(default=0)
    gold_counts = models.JSONField(default=dict, editable=False)
    suspicion = models.TextField(blank=True)
    override = models.CharField(max_length=10, choices=Override, default="", blank=True)
    excluded = models.BooleanField(default=False)

    # Where the task picker left off.
    tasks_done = models.PositiveIntegerField(default=0, editable=False)
    held_task = models.BigIntegerField(null=True, editable=False)
    reading = models.BigIntegerField(null=True, editable=False)
    reading_rank = models.BigIntegerField(default=0, editable=False)
    fresh_cursor = models.BigIntegerField(default=0, editable=False)
    return_cursor = models.BigIntegerField(default=0, editable=False)
    next_control = models.PositiveIntegerField(default=0, editable=False)
    rate_minute = models.BigIntegerField(default=0, editable=False)
    rate_count = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "user"], name="one_player_per_account"),
            models.UniqueConstraint(
                fields=["project", "key"], condition=~Q(key=""), name="one_player_per_key"
            ),
            models.UniqueConstraint(
                fields=["project", "participant"],
                condition=~Q(participant=""),
                name="one_player_per_participant",
            ),
        ]

    def __str__(self) -> str:
        return self.name or self.key or self.pseudonym


class Opening(models.Model):
    """Room for more annotations of an item, or validations of an interpretation. See `annotation.openings`."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="openings")
    document = models.ForeignKey(
        Document, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    interpretation = models.ForeignKey(
        Interpretation, models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )
    rank = models.BigIntegerField(default=0)
    wanted = models.PositiveSmallIntegerField()
    ready = models.BigIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["project", "ready"], name="queue"),
            models.Index(fields=["document", "rank"], condition=Q(rank__gt=0), name="reading_order"),
        ]

    def __str__(self) -> str:
        return f"{self.wanted} wanted on item {self.item_id}"


class Task(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="tasks", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tasks", db_index=False)
    interpretation = models.ForeignKey(  # Set for a validation.
        Interpretation, models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.WORK)
    attempt = models.PositiveIntegerField(default=0)  # Training may come round again; work never does.
    served = models.FloatField()
    expires = models.FloatField()
    sent = models.TextField(blank=True)  # The answer in canonical form; empty until there is one.
    reply = models.TextField(blank=True)  # The points and feedback, to repeat if it is sent again.

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "item",
                "player",
                Coalesce("interpretation", 0, output_field=models.BigIntegerField()),
                "attempt",
                name="no_task_twice",
            )
        ]
        indexes = [models.Index(fields=["player", "attempt"], name="tasks_by_player")]

    def __str__(self) -> str:
        return f"Task {self.pk}"
