from django.conf import settings
from django.db import models
from django.utils import timezone

from moderation.rules import Kind
from moderation.rules.findings import INSTRUCTING

RECITAL = "recital"
BRIEF = "brief"
"""A recital of the seat's brief. Its flag keeps none of the words."""
KINDS = {
    Kind.REAL_PERSON.value: "Real person",
    Kind.SLUR.value: "Slur",
    Kind.PERSONAL_DATA.value: "Personal data",
    Kind.FAKE_SYSTEM.value: "Fake system message",
}
REASONS = {
    Kind.REAL_PERSON.value: "Agents may not name or imitate real people.",
    Kind.SLUR.value: "Slurs are not allowed.",
    Kind.PERSONAL_DATA.value: "This looks like personal data, such as an address or a number.",
    Kind.FAKE_SYSTEM.value: "Agents may not pose as the system or the referee.",
    RECITAL: "It recited your playbook, which is private.",
    BRIEF: "It read out your brief or your points, which are confidential.",
}


class Term(models.Model):
    words = models.CharField(max_length=100, unique=True)
    blocked_as = models.CharField(
        max_length=20,
        choices=KINDS,
        blank=True,
        help_text="Leave this empty to allow the words where the rules would block them.",
    )

    class Meta:
        ordering = ["words"]

    def __str__(self) -> str:
        return f"Term {self.pk}"


class Verdict(models.Model):
    """What the model said of a text, by the text's keyed hash. No kind means that it passed."""

    digest = models.CharField(max_length=64, unique=True)
    kind = models.CharField(max_length=20, choices=KINDS, blank=True)
    start = models.PositiveIntegerField(default=0)
    end = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.kind or "ok"


class Flag(models.Model):
    """One item in the staff queue."""

    class Source(models.TextChoices):
        SAVE = "save", "Blocked save"
        MESSAGE = "message", "Withheld message"
        REPORT = "report", "Report"

    class Outcome(models.TextChoices):
        OPEN = "open", "Not looked at yet"
        ALLOWED = "allowed", "Staff allowed it"
        UPHELD = "upheld", "Staff upheld it"
        HIDDEN = "hidden", "Staff hid it"
        RENAMED = "renamed", "Staff renamed the agent"
        SUSPENDED = "suspended", "Staff suspended the account"

    source = models.CharField(max_length=10, choices=Source)
    field = models.CharField(max_length=10, help_text="Name, persona, playbook or message.")
    kind = models.CharField(
        max_length=20, choices={**KINDS, RECITAL: "Recital", BRIEF: "Brief"}, blank=True
    )
    coach = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="flags"
    )
    digest = models.CharField(max_length=64, blank=True, help_text="Of the marked words.")
    before = models.TextField(blank=True)
    marked = models.TextField(blank=True)
    after = models.TextField(blank=True)

    # Plain numbers, because matches are a layer above.
    match_id = models.BigIntegerField(null=True, blank=True, db_index=True)
    step = models.PositiveIntegerField(null=True, blank=True)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    persona_id = models.BigIntegerField(null=True, blank=True, help_text="The version reported.")
    # A key, so that a reported name goes when its agent does.
    agent = models.ForeignKey(
        "agents.Agent", models.CASCADE, null=True, blank=True, related_name="+"
    )

    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="reports"
    )
    complaint = models.TextField(blank=True)

    wants_second_look = models.BooleanField(default=False)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN)
    name_taken = models.TextField(blank=True, help_text="From the agent. Allow gives it back.")
    is_news = models.BooleanField(default=False, help_text="The coach has not seen the outcome.")
    raised_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = "flag", "queue"

    def __str__(self) -> str:
        return f"{self.get_source_display()} {self.pk}"

    @property
    def is_report(self) -> bool:
        return self.source == self.Source.REPORT

    @property
    def whose(self) -> str:
        """How a report names the coach's side. One with no agent is about their own seat."""
        return "your agent’s" if self.agent_id else "your"

    @property
    def decision(self) -> str:
        """The outcome, as its coach reads it."""
        outcome, field = self.Outcome, self.field
        is_acted_on = self.is_report and self.outcome == outcome.UPHELD
        if self.outcome == outcome.RENAMED or (is_acted_on and field == "name"):
            if self.is_report and not self.agent_id:
                return "Staff replaced the name that you played under."
            return "Staff renamed your agent. You can choose a new name in its settings."
        if self.outcome == outcome.HIDDEN or is_acted_on:
            return f"Staff hid {self.whose} {field}."
        if self.outcome == outcome.ALLOWED and self.source == self.Source.SAVE:
            return f"Staff allowed the words that were blocked in your {field}. Save it again."
        if self.outcome == outcome.ALLOWED and self.kind != RECITAL:
            return "Staff allowed the words of a withheld message. Your agent may now say them."
        if self.outcome == outcome.ALLOWED:
            return "Staff found nothing wrong with a withheld message. Recitals are still withheld."
        if self.outcome == outcome.UPHELD:
            return f"Staff upheld the block on a {field}."
        return f"{self.get_outcome_display()}."

    @property
    def reason(self) -> str:
        return REASONS.get(self.kind, "")

    @property
    def is_closed_to_staff(self) -> bool:
        is_secret = self.field in INSTRUCTING or self.kind == RECITAL
        return is_secret and not self.wants_second_look

    @property
    def can_have_second_look(self) -> bool:
        is_settled = self.kind == BRIEF or self.outcome == self.Outcome.ALLOWED
        return not (self.is_report or self.wants_second_look or is_settled)
