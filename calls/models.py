from django.db import models
from django.utils import timezone

from players.model import CallOutcome


class Lane(models.TextChoices):
    """Someone is waiting for work in the play lane. Each lane is also a Celery queue."""

    PLAY = "play"
    BACKGROUND = "background"


class ModelCall(models.Model):
    """Holds the prompt's hash, and never its text."""

    model = models.CharField(max_length=200)
    purpose = models.CharField(max_length=20)
    match_id = models.BigIntegerField(null=True, blank=True)
    prompt_digest = models.CharField(max_length=64)
    outcome = models.CharField(max_length=10, choices=[(o.value, o.value) for o in CallOutcome])
    seconds = models.FloatField()
    input_tokens = models.PositiveIntegerField()
    output_tokens = models.PositiveIntegerField()
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Call {self.pk}"


class Outage(models.Model):
    """One way in which the model failed on one day, for staff to read."""

    model = models.CharField(max_length=200)
    day = models.DateField()
    cause = models.TextField(help_text="In our words: the provider's may quote a prompt.")
    times = models.PositiveIntegerField(default=0)
    seen_at = models.DateTimeField(default=timezone.now)
    paused_until = models.DateTimeField(null=True, blank=True, help_text="For a daily quota.")
    is_over = models.BooleanField(default=False, help_text="The doctor command got a move since.")

    class Meta:
        ordering = ["-seen_at"]
        constraints = [
            models.UniqueConstraint(fields=["model", "day", "cause"], name="one_outage_a_cause")
        ]

    def __str__(self) -> str:
        return f"Outage {self.pk}"


class DaySpend(models.Model):
    day = models.DateField()
    lane = models.CharField(max_length=12, help_text='A lane, or "guests".')
    tokens = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "lane"], name="one_spend_a_day")]

    def __str__(self) -> str:
        return f"{self.tokens} tokens on {self.day}"
