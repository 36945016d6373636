from django.db import models
from django.utils import timezone

from players.model import CallOutcome


class Lane(models.TextChoices):
    """A Celery queue of work. Someone is waiting for the work in the play lane."""

    PLAY = "play"
    BACKGROUND = "background"


class ModelCall(models.Model):
    """One request to the model. It holds the prompt's hash, and never its text."""

    model = models.CharField(max_length=200)
    purpose = models.CharField(max_length=20)
    match_id = models.BigIntegerField(null=True, blank=True)
    prompt_digest = models.CharField(max_length=64)
    outcome = models.CharField(max_length=10, choices=[(o.value, o.value) for o in CallOutcome])
    seconds = models.FloatField()
    input_tokens = models.PositiveIntegerField()
    output_tokens = models.PositiveIntegerField()
    dollars = models.FloatField(default=0, help_text="By the price list, and not from a bill.")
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
    dollars = models.FloatField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "lane"], name="one_spend_a_day")]

    def __str__(self) -> str:
        return f"{self.tokens} tokens on {self.day}"


class WorkSpend(models.Model):
    """What one match, step of a lab job or single question has reserved, and has cost."""

    day = models.DateField(default=timezone.localdate, db_index=True, help_text="It began then.")
    model = models.CharField(max_length=200)
    lane = models.CharField(max_length=12, help_text='A lane, or "guests".')
    kind = models.CharField(max_length=20)
    game_key = models.CharField(max_length=20, blank=True)
    format_key = models.CharField(max_length=20, blank=True)
    match_id = models.BigIntegerField(null=True, blank=True, unique=True)
    coach_id = models.BigIntegerField(
        null=True, blank=True, db_index=True, help_text="No foreign key: a leaver's work runs on."
    )
    tokens = models.BigIntegerField(default=0)
    dollars = models.FloatField(default=0)
    reserved_tokens = models.BigIntegerField(default=0)
    reserved_dollars = models.FloatField(default=0)
    reserved_until = models.DateTimeField(null=True, blank=True, db_index=True)
    is_sample = models.BooleanField(default=False, help_text="The model played a whole match.")

    class Meta:
        indexes = [
            models.Index(
                fields=["format_key", "-id"], condition=models.Q(is_sample=True), name="samples"
            )
        ]

    def __str__(self) -> str:
        return f"Spend {self.pk}"


class Alert(models.Model):
    """A warning that staff have been sent, so that they get it once."""

    key = models.CharField(max_length=60, unique=True)
    sent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key
