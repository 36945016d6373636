from datetime import UTC, datetime, time, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from agents.models import Agent
from matches.models import Seat
from playbooks.models import Version
from referee.catalog import load_game
from referee.game import Game


class Day(models.Model):
    """One day's contest on one model. A change of model starts another, so results never mix."""

    date = models.DateField()
    model = models.CharField(max_length=200)
    game_key = models.CharField(max_length=20)
    opponent = models.CharField(max_length=40)
    seed = models.CharField(max_length=40, help_text="Secret. Every setup is drawn from it.")

    class Meta:
        ordering = ["-date", "-pk"]
        constraints = [models.UniqueConstraint(fields=["date", "model"], name="one_daily_a_day")]

    def __str__(self) -> str:
        return f"The daily of {self.date}"

    def get_absolute_url(self) -> str:
        return reverse("daily-day", args=[self.date])

    @property
    def game(self) -> Game:
        return load_game(self.game_key)

    @property
    def closes_at(self) -> datetime:
        return datetime.combine(self.date + timedelta(1), time(), UTC)

    @property
    def is_open(self) -> bool:
        return timezone.now() < self.closes_at


class DailyEntry(models.Model):
    day = models.ForeignKey(Day, models.CASCADE, related_name="entries", db_index=False)
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="daily_entries")
    versions = models.ManyToManyField(Version, related_name="+")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["day", "agent"], name="one_entry_a_day")]

    def __str__(self) -> str:
        return f"Daily entry {self.pk}"


class Board(models.Model):
    """One entry's match on one of the day's setups."""

    entry = models.ForeignKey(DailyEntry, models.CASCADE, related_name="boards", db_index=False)
    number = models.PositiveSmallIntegerField()
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["entry", "number"], name="one_play_a_board")]

    def __str__(self) -> str:
        return f"Setup {self.number}"
