from django.db import models
from django.utils import timezone

from agents.models import Agent
from matches.models import Match
from referee.catalog import load_game
from referee.game import Format, Game


class Key(models.Model):
    """An API key, shown once and stored hashed. Revoking it deletes the row."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="keys")
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="So that its coach can tell it from others.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Key ending {self.ending}"


class UsedKeyForm(models.Model):
    """A "Make a key" form that has been sent. It outlives the key, and names nobody."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return f"Key form {self.digest[:8]}"


class Registration(models.Model):
    """An agent that signed itself up by name and password, and has no coach."""

    agent = models.OneToOneField(
        Agent, models.CASCADE, primary_key=True, related_name="registration"
    )
    password = models.CharField(max_length=128)

    def __str__(self) -> str:
        return f"Registration of agent {self.pk}"


class Connection(models.Model):
    """The one connector that may play for an agent."""

    agent = models.OneToOneField(Agent, models.CASCADE, primary_key=True, related_name="+")
    token = models.UUIDField()

    def __str__(self) -> str:
        return f"Connection of agent {self.pk}"


class Lobby(models.Model):
    game_key = models.CharField(max_length=20)
    format_key = models.CharField(max_length=20)
    starts_at = models.DateTimeField()
    is_open = models.BooleanField(default=True, db_index=True)
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="lobby")

    class Meta:
        verbose_name_plural = "lobbies"
        constraints = [
            models.UniqueConstraint(
                fields=["format_key"], condition=models.Q(is_open=True), name="one_open_lobby"
            )
        ]

    def __str__(self) -> str:
        return f"Lobby {self.pk}"

    @property
    def game(self) -> Game:
        return load_game(self.game_key)

    @property
    def game_format(self) -> Format:
        return self.game.format_named(self.format_key)


class Arrival(models.Model):
    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="arrivals")
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="arrivals")
    step_shown = models.PositiveIntegerField(
        default=0, help_text="By the Mafia routes, whose moves carry no step of their own."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["lobby", "agent"], name="one_arrival")]

    def __str__(self) -> str:
        return f"Arrival {self.pk}"
