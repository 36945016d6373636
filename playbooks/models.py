from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from agents.models import Agent
from playbooks.texts import NAME, all_texts, editor_game
from players.turn import Texts
from referee.shapes import Json

NOTE_LIMIT = 120
KEY_LENGTH = 16


def fingerprint(text: str, body: str) -> str:
    """Return a short keyed hash that names these words in a form or URL without revealing them."""
    return salted_hmac(f"draft:{text}", body, algorithm="sha256").hexdigest()[:KEY_LENGTH]


class Version(models.Model):
    """A saved text, whose words never change. `text` is "persona", "general" or a game's key."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="versions")
    text = models.CharField(max_length=20)
    number = models.PositiveIntegerField()
    body = models.TextField(blank=True)
    note = models.CharField(max_length=NOTE_LIMIT, blank=True)
    saved_at = models.DateTimeField(default=timezone.now)
    is_hidden = models.BooleanField(default=False, help_text="Staff have hidden this persona.")
    readings = models.JSONField(
        null=True, help_text="By game, the tactics that were found in it when it was saved."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["agent", "text", "number"], name="one_of_each_version")
        ]

    def __str__(self) -> str:
        return f"{self.text} version {self.number}"

    @property
    def as_public_persona(self) -> str:
        return "Staff have hidden this persona." if self.is_hidden else self.body

    def reading_for(self, game_key: str) -> Json:
        return (self.readings or {}).get(game_key)


def texts_from(
    persona: Version | None, general: Version | None, playbook: Version | None, game_key: str = ""
) -> Texts:
    """Return the texts and readings of these versions. With no playbook, name the game."""
    game_key = playbook.text if playbook else game_key
    readings = {each.body: each.reading_for(game_key) for each in (general, playbook) if each}
    return Texts(
        persona.body if persona else "",
        general.body if general else "",
        playbook.body if playbook else "",
        readings,
    )


class Draft(models.Model):
    """What a coach typed that is not saved. It never plays. `text` may also be "name"."""

    class State(models.TextChoices):
        REFUSED = "refused", "Typed, or refused while the coach was there"
        WAITING = "waiting", "Waiting for the model's check"
        BLOCKED = "blocked", "Refused after it had waited"
        REPLACED = "replaced", "Rewritten in another tab, and now shown only in its own"

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="drafts")
    text = models.CharField(max_length=20)
    body = models.TextField(blank=True)
    based_on = models.PositiveIntegerField()
    follows = models.CharField(
        max_length=KEY_LENGTH, blank=True, help_text="The waiting draft that it was typed over."
    )
    note = models.CharField(max_length=NOTE_LIMIT, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.REFUSED, db_index=True)
    tab = models.CharField(max_length=KEY_LENGTH, blank=True)
    kept_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.text} draft"

    def get_absolute_url(self) -> str:
        if self.text == NAME:
            page = reverse("agent-settings", args=[self.agent.slug])
        else:
            page = reverse("editor", args=[self.agent.slug, editor_game(self.text)])
        return f"{page}?show={self.fingerprint}"

    @property
    def title(self) -> str:
        return NAME if self.text == NAME else all_texts()[self.text].title

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.text, self.body)

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING


class EditorTab(models.Model):
    """One load of the editor. It numbers what it sends, which may arrive late or twice."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="editor_tabs")
    key = models.CharField(max_length=KEY_LENGTH)
    sequence = models.PositiveIntegerField(default=0)
    note = models.CharField(max_length=NOTE_LIMIT, blank=True)
    kept_at = models.DateTimeField(auto_now=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["agent", "key"], name="one_of_each_tab")]

    def __str__(self) -> str:
        return f"tab {self.key}"
