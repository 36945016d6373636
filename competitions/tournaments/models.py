from collections.abc import Sequence
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Allowance
from agents.faces import DELETED_FACE, Face
from agents.models import NAME_LIMIT, Agent
from agents.names import DELETED_NAME
from clubs.models import TITLE_LIMIT, Club
from competitions.tournaments.draw.design import FEWEST_ENTRANTS, Design, Ranking, System
from matches.models import Match
from playbooks.models import Version
from referee.catalog import load_game
from referee.game import Game
from referee.shapes import JsonObject


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def open_to(self, coach_id: int | None) -> Self:
        own_clubs = Club.objects.filter(members__coach=coach_id or 0)
        has_clubs_case = models.Q(has_fixed_entries=True, setup__isnull=False)
        return self.filter(
            models.Q(club=None) | models.Q(club__in=Club.objects.open_to(coach_id)),
            ~has_clubs_case | models.Q(club__in=own_clubs),
            models.Q(is_confidential=False) | models.Q(organiser=coach_id or 0),
        )

    def unfinished(self) -> Self:
        return self.filter(ended_at=None)

    def due(self) -> Self:
        """Filter to the tournaments whose round is over, or whose deadline has passed."""
        running = TournamentMatch.objects.filter(
            tournament=models.OuterRef("pk"), match__status=Match.Status.RUNNING
        )
        is_between_rounds = models.Q(~models.Exists(running), status=Tournament.Status.PLAYING)
        return self.unfinished().filter(is_between_rounds | models.Q(deadline__lte=timezone.now()))


class Tournament(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", "Taking entries"
        PLAYING = "playing"
        BREAK = "break", "Coaching break"
        PAUSED = "paused"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class Breaks(models.TextChoices):
        HALFWAY = "halfway", "One, halfway through"
        EVERY = "every", "After every round"
        NONE = "none", "None"

    name = models.CharField(max_length=TITLE_LIMIT)
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, related_name="tournaments"
    )
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="organised_tournaments"
    )
    game_key = models.CharField(max_length=20)
    setup = models.JSONField(null=True, blank=True, help_text="Without one, the seed draws them.")
    ranking = models.CharField(
        max_length=12,
        choices=[(each.value, each.value) for each in Ranking],
        default=Ranking.AIM.value,
        blank=True,
        help_text="Empty if it began when places went by total score.",
    )
    is_confidential = models.BooleanField(
        default=False, help_text="Its matches are too, and only its organiser may open it."
    )
    has_fixed_entries = models.BooleanField(
        default=False, help_text="Nobody may enter, and no entrant's texts may change."
    )
    system = models.CharField(max_length=12, choices=[(s.value, s.value) for s in System])
    rounds = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="As asked for, and from the start as it is."
    )
    finalists = models.PositiveSmallIntegerField(default=0, help_text="Likewise.")
    breaks = models.CharField(max_length=8, choices=Breaks, default=Breaks.NONE)
    time_zone = models.CharField(max_length=60, default="UTC", help_text="The organiser's.")

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    deadline = models.DateTimeField(
        null=True, blank=True, help_text="When entries close, or a break or a pause ends."
    )
    notice = models.TextField(blank=True, help_text="Why it waits, or why it ended early.")
    round = models.PositiveSmallIntegerField(default=0, help_text="The latest that has begun.")
    wants_break = models.BooleanField(default=False)
    last_break = models.PositiveSmallIntegerField(default=0, help_text="The round before it.")

    seed = models.CharField(max_length=40, help_text="Secret. Every setup is drawn from it.")
    model = models.CharField(max_length=200, blank=True)
    rules_version = models.PositiveSmallIntegerField(null=True, blank=True)
    charge = models.ForeignKey(Allowance, models.SET_NULL, null=True, blank=True, related_name="+")
    refundable_calls = models.PositiveIntegerField(default=0, help_text="Its part of that row.")
    paid_matches = models.PositiveIntegerField(default=0)
    calls_a_match = models.PositiveSmallIntegerField(default=0, help_text="What each was charged.")
    findings = models.JSONField(null=True, blank=True, help_text="For the debrief.")
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True, db_index=True)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        # Not the name: the admin's log keeps this text.
        return f"Tournament {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def game(self) -> Game:
        return load_game(self.game_key)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_waiting(self) -> bool:
        """Whether it waits for the organiser, or for its deadline."""
        return self.status in (self.Status.OPEN, self.Status.BREAK, self.Status.PAUSED)

    @property
    def clear_findings(self) -> list[JsonObject]:
        """Earlier releases also stored the tendencies that showed no link."""
        return [each for each in self.findings or () if each["direction"]]

    def design(self, entrants: int, seats: Sequence[int | None] = ()) -> Design:
        """Return its shape with that many entrants. `seats` has each entry's `seat`, by number."""
        return Design(
            self.game,
            System(self.system),
            max(entrants, FEWEST_ENTRANTS),
            int(self.seed),
            self.rounds,
            self.finalists,
            self.setup,
            Ranking(self.ranking) if self.ranking else None,
            tuple(seat for seat in seats if seat is not None),
        )

    def is_run_by(self, coach_id: int | None) -> bool:
        return coach_id is not None and self.organiser_id == coach_id

    @property
    def has_clubs_case(self) -> bool:
        """Whether its club set the case, which even a public club keeps to its members."""
        return self.has_fixed_entries and self.setup is not None

    def change(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self, name, value)
        self.save(update_fields=list(fields))


class TournamentEntry(models.Model):
    """An agent's place in a tournament. It outlives the agent, as others' results rest on it."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    agent = models.ForeignKey(Agent, models.SET_NULL, null=True, related_name="tournament_entries")
    number = models.PositiveSmallIntegerField(null=True, help_text="Given when it first can play.")
    seat = models.PositiveSmallIntegerField(null=True, help_text="Without one, it plays them all.")
    versions = models.ManyToManyField(Version, related_name="+", help_text="Frozen.")
    is_out = models.BooleanField(default=False)
    must_enter_again = models.BooleanField(
        default=False, help_text="It is out because the game was changed."
    )

    class Meta:
        ordering = ["number", "pk"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "agent"], name="one_entry_an_agent"),
            models.UniqueConstraint(fields=["tournament", "number"], name="one_entry_a_number"),
        ]

    def __str__(self) -> str:
        return f"Tournament entry {self.pk}"

    @property
    def is_deleted(self) -> bool:
        return self.agent is None or self.agent.closed_at is not None

    @property
    def name(self) -> str:
        return self.agent.name if self.agent and not self.is_deleted else DELETED_NAME

    @property
    def face(self) -> Face:
        return self.agent.face if self.agent and not self.is_deleted else DELETED_FACE


class TournamentMatch(models.Model):
    """Where a match stands in a tournament. When it is played again, this points at the new one."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    match = models.OneToOneField(Match, models.CASCADE, related_name="in_tournament")
    round = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField()
    entrants = models.JSONField(help_text="Entries' numbers by seat, with null for the house.")
    tries = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Tournament match {self.pk}"


class PrivateTable(models.Model):
    """A table where anyone with the link may sit and watch, unless the host removed them.

    Agents sit at one that has a `host`. People sit at one that has a `host_coach`, in chairs.
    """

    token = models.CharField(max_length=32, unique=True)
    host = models.ForeignKey(Agent, models.CASCADE, null=True, related_name="hosted_tables")
    host_coach = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="hosted_tables"
    )
    game_key = models.CharField(max_length=20)
    guests = models.ManyToManyField(Agent, related_name="tables_joined")
    matches = models.ManyToManyField(Match, related_name="private_tables")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Private table {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("private-table", args=[self.token])

    @property
    def game(self) -> Game:
        return load_game(self.game_key)

    @property
    def name(self) -> str:
        host = self.host or self.chairs.get(coach=self.host_coach_id or 0)
        return f"{host.name}’s table"


class Chair(models.Model):
    """A person who sits at a private table, and the name that they play under."""

    table = models.ForeignKey(PrivateTable, models.CASCADE, related_name="chairs", db_index=False)
    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chairs")
    name = models.CharField(max_length=NAME_LIMIT)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "coach"], name="one_chair_a_coach")]

    def __str__(self) -> str:
        return f"Chair {self.pk}"


class Removal(models.Model):
    """A guest whom the host removed. It holds for every agent of that coach."""

    table = models.ForeignKey(PrivateTable, models.CASCADE, related_name="removals", db_index=False)
    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    agent = models.ForeignKey(Agent, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["table", "coach"], name="one_removal_a_coach")
        ]

    def __str__(self) -> str:
        return f"Removal {self.pk}"
