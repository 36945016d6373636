from django.db import models
from django.utils import timezone

from agents.models import Agent

NOTE_LIMIT = 120


class Version(models.Model):
    """Never changed once saved. `text` is "persona", "general" or a game's key."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="versions")
    text = models.CharField(max_length=20)
    number = models.PositiveIntegerField()
    body = models.TextField(blank=True)
    note = models.CharField(max_length=NOTE_LIMIT, blank=True)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["agent", "text", "number"], name="one_of_each_version")
        ]

    def __str__(self) -> str:
        return f"{self.text} version {self.number}"


class Draft(models.Model):
    """What a coach typed in a save that was refused. It never plays."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="drafts")
    text = models.CharField(max_length=20)
    body = models.TextField(blank=True)
    based_on = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["agent", "text"], name="one_draft_a_text")]

    def __str__(self) -> str:
        return f"{self.text} draft"
