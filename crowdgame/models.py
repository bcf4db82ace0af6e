from django.conf import settings
from django.core.files.storage import default_storage
from django.db import models

from annotation.models import Project


class Job(models.Model):
    """Long work that somebody asked for from the admin or the API. See `crowdgame.jobs`."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    action = models.CharField(max_length=20)
    options = models.JSONField(default=dict, blank=True)
    inputs = models.JSONField(default=list, blank=True)  # [name in storage, name as uploaded] pairs.
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    progress = models.CharField(max_length=200, blank=True)
    message = models.TextField(blank=True)
    report = models.JSONField(null=True, blank=True)
    output = models.FileField(max_length=300, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.action.capitalize()} {self.pk}"

    def delete_files(self, output: bool = True) -> None:
        for stored, _ in self.inputs:
            default_storage.delete(stored)
        if output and self.output:
            self.output.delete(save=False)


class Heartbeat(models.Model):
    """When a worker last looked for work, per lane."""

    lane = models.CharField(max_length=10, primary_key=True)
    at = models.FloatField()

    def __str__(self) -> str:
        return self.lane
