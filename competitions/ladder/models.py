from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from agents.models import Agent
from matches.models import Match
from matches.tally import Tally
from referee.catalog import DEFAULT_GAME_KEYS, load_game
from referee.game import Game

MATCHES_TO_SETTLE = 10


def display_rating(mu: float) -> int:
    return round(1000 + 200 * mu)


class Season(models.Model):
    game_key = models.CharField(max_length=20)
    division = models.CharField(max_length=12, choices=Match.Division)
    model = models.CharField(max_length=200)
    started_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(
        null=True, blank=True, help_text="It went by points, and takes no more matches."
    )

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["game_key", "division", "model"],
                condition=models.Q(closed_at=None),
                name="one_open_season",
            )
        ]

    def __str__(self) -> str:
        return f"{self.game.title} on {self.model}{', by points' if self.closed_at else ''}"

    def get_absolute_url(self) -> str:
        query = {"division": self.division, "season": self.pk}
        return reverse("ladder", args=[self.game_key], query=query)

    @property
    def game(self) -> Game:
        return load_game(self.game_key)

    @property
    def is_current(self) -> bool:
        return self.closed_at is None and self.model == settings.ENGINE.model_name


class Rating(models.Model):
    """One player's or role's skill in a season. Only a player's has an agent and a record."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="ratings", db_index=False)
    key = models.CharField(max_length=40)
    agent = models.ForeignKey(Agent, models.SET_NULL, null=True, related_name="ratings")
    mu = models.FloatField(default=0)
    sigma = models.FloatField(default=1)
    versions = models.CharField(max_length=70, blank=True)
    record = models.JSONField(default=dict, help_text="The fields of a Tally.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "key"], name="one_rating")]
        indexes = [models.Index(fields=["season", "-mu"], name="standings")]

    def __str__(self) -> str:
        return self.key

    @property
    def value(self) -> int:
        return display_rating(self.mu)

    @property
    def margin(self) -> int:
        return display_rating(2 * self.sigma) - display_rating(0)

    @property
    def tally(self) -> Tally:
        return Tally(**self.record)

    @property
    def is_provisional(self) -> bool:
        return self.tally.played < MATCHES_TO_SETTLE


class RatedMatch(models.Model):
    """A match's stored results. Ids give the order in which a season's matches count."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="rated")
    season = models.ForeignKey(Season, models.CASCADE, related_name="matches")
    results = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Rated match {self.match_id}"


class RatingChange(models.Model):
    rated = models.ForeignKey(RatedMatch, models.CASCADE, related_name="changes")
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="rating_changes")
    before = models.FloatField()
    after = models.FloatField()
    is_new_version = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.amount:+}"

    @property
    def amount(self) -> int:
        return display_rating(self.after) - display_rating(self.before)


class Settlement(models.Model):
    """A record that a match has been rated, and its points and badges given."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="settlement")

    def __str__(self) -> str:
        return f"Settlement of match {self.pk}"


def default_games() -> list[str]:
    return list(DEFAULT_GAME_KEYS)


class LadderEntry(models.Model):
    """What a coach has signed an agent up for."""

    agent = models.OneToOneField(Agent, models.CASCADE, primary_key=True, related_name="entry")
    takes_all_comers = models.BooleanField(default=False)
    autoplay = models.BooleanField(default=False)
    is_paused = models.BooleanField(default=False, help_text="Its coach stayed away too long.")
    games = models.JSONField(default=default_games)

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"Entry of agent {self.pk}"

    @property
    def plays_tonight(self) -> bool:
        return self.autoplay and not self.is_paused


class Night(models.Model):
    day = models.DateField(unique=True)
    rounds = models.PositiveIntegerField(default=0)
    is_over = models.BooleanField(default=False)
    matches = models.ManyToManyField(Match, related_name="nights")

    def __str__(self) -> str:
        return f"The night of {self.day}"


class Recap(models.Model):
    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="recaps")
    night = models.ForeignKey(Night, models.CASCADE, related_name="recaps")
    is_due = models.BooleanField(default=True, db_index=True)
    sent_at = models.DateTimeField(null=True, blank=True)
    stopped_because = models.TextField(blank=True, help_text="If a budget or quota cut it short.")

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["coach", "night"], name="one_recap_a_night")]

    def __str__(self) -> str:
        return f"Recap {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("recap", args=[self.pk])


class LedgerLine(models.Model):
    """A change to a coach's points. Its key says what it is for, so nothing is given twice."""

    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ledger")
    key = models.CharField(max_length=60)
    amount = models.IntegerField()
    reason = models.CharField(max_length=100)
    match = models.ForeignKey(
        Match, models.SET_NULL, null=True, blank=True, related_name="+", help_text="For a badge."
    )
    written_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["coach", "key"], name="given_once")]

    def __str__(self) -> str:
        return f"{self.amount:+} {self.key}"


class Stake(models.Model):
    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="stakes")
    match = models.ForeignKey(Match, models.CASCADE, related_name="stakes")
    outcome = models.SmallIntegerField(help_text="A seat, or -1 for a draw.")
    amount = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["coach", "match"], name="one_stake_a_match")]

    def __str__(self) -> str:
        return f"Stake {self.pk}"
