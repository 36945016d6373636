from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from agents.faces import DELETED_FACE, Face, generated_face, house_face
from players.house import HOUSE_AGENTS

NAME_LIMIT = 40


class Agent(models.Model):
    class Kind(models.TextChoices):
        COACHED = "coached"
        HOUSE = "house"
        OUTSIDE = "outside"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.COACHED)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="agents"
    )
    name = models.CharField(max_length=NAME_LIMIT)
    name_key = models.TextField(unique=True, help_text="The same for names that look the same.")
    slug = models.SlugField(max_length=60, unique=True)
    colour = models.CharField(max_length=12, blank=True, help_text="If its coach picked one.")
    shape = models.CharField(max_length=12, blank=True, help_text="If its coach picked one.")
    publishes_thoughts = models.BooleanField(default=False)
    is_suspended = models.BooleanField(
        "suspended", default=False, help_text="Its keys and its password are refused."
    )
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="It was deleted, and is being erased."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("agent", args=[self.slug])

    @property
    def dashboard_url(self) -> str:
        return f"{reverse('dashboard')}?agent={self.slug}"

    @property
    def is_house(self) -> bool:
        return self.kind == self.Kind.HOUSE

    @property
    def face(self) -> Face:
        if self.closed_at:
            return DELETED_FACE
        if self.is_house:
            return house_face(self.name)
        # Not from its name, so that it is still known after a change of name.
        given = generated_face(self.pk)
        is_chosen = bool(self.colour or self.shape)
        return Face(self.colour or given.colour, self.shape or given.shape, is_chosen)

    @property
    def hint(self) -> str:
        return HOUSE_AGENTS[self.name].hint if self.is_house else ""

    @property
    def has_public_thoughts(self) -> bool:
        """Whether ended matches show its thoughts, which could give a playbook away."""
        return self.kind != self.Kind.COACHED or self.publishes_thoughts

    def belongs_to(self, coach_id: int | None) -> bool:
        return coach_id is not None and self.owner_id == coach_id


class Address(models.Model):
    """Every slug that an agent has had, so that old links outlive a change of name."""

    slug = models.SlugField(max_length=60, unique=True)
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="addresses")

    def __str__(self) -> str:
        return self.slug
