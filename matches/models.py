from collections.abc import Iterable
from functools import cached_property
from typing import Any, ClassVar, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import capfirst

from accounts.allowance import Charge
from accounts.models import Allowance
from agents.faces import DELETED_FACE, PERSON_FACE, Face, distinct
from agents.models import NAME_LIMIT, Agent
from agents.names import DELETED_NAME, DELETED_PERSON
from calls.models import Lane
from clubs.models import Club
from matches.tally import Tally
from playbooks.models import Version, texts_from
from players.practice import PracticeEngine
from players.turn import Texts
from referee.catalog import load_game
from referee.events import Event, audience_from
from referee.game import Format, Game
from referee.phrases import listed, percent
from referee.rules import Outcome

OUTSIDE = "outside"
"""The engine of a seat that is played through the API."""
PERSON = "person"
"""The engine of a seat that a coach plays in the browser. It has a coach, and no agent."""
PLAYER_DELETED = "One of its players was deleted."
PLAYER_LEFT = "A player gave up, or stayed away."


class Leased(models.Model):
    """Work that one worker at a time may do. `matches.lease` takes and renews the lease."""

    RESET_WHEN_HANDED_BACK: ClassVar[dict[str, Any]] = {}

    lease_token = models.UUIDField(null=True, blank=True)
    lease_until = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Clock(models.Expression):
    """The site's time when a query runs, so that a queryset can be built once and kept."""

    output_field = models.DateTimeField()

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[str]]:
        return "%s", (connection.ops.adapt_datetimefield_value(timezone.now()),)


class MatchQuerySet(models.QuerySet["Match"]):
    def running(self) -> Self:
        return self.filter(status=Match.Status.RUNNING)

    def ended(self) -> Self:
        """Return the matches that are finished or void."""
        return self.exclude(status=Match.Status.RUNNING)

    def finished(self) -> Self:
        return self.filter(status=Match.Status.FINISHED)

    def void(self) -> Self:
        return self.filter(status=Match.Status.VOID)

    def outside_lab(self) -> Self:
        return self.exclude(kind=Match.Kind.LAB)

    def recorded(self) -> Self:
        """Return the matches that count in agents' records."""
        return self.exclude(kind__in=UNRECORDED_KINDS).filter(is_confidential=False)

    def unsealed(self) -> Self:
        return self.exclude(sealed_until__gt=Clock())

    def public(self) -> Self:
        return self.outside_lab().unsealed().filter(club=None).exclude(kind__in=PRIVATE_KINDS)


class Match(Leased):
    RESET_WHEN_HANDED_BACK = {"runs_of_step": 0}

    class Status(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        VOID = "void"

    class Kind(models.TextChoices):
        PLAY = "play"
        PRACTICE = "practice"
        RANKED = "ranked"
        CHALLENGE = "challenge"
        EXHIBITION = "exhibition"
        LAB = "lab"
        PATH = "path"
        DAILY = "daily"
        TOURNAMENT = "tournament"
        TABLE = "table", "Among friends"
        IN_PERSON = "person", "In person"

    class Division(models.TextChoices):
        STANDARD = "standard"
        OPEN = "open"

    game_key = models.CharField(max_length=20)
    rules_version = models.PositiveSmallIntegerField()
    seed = models.CharField(max_length=40, help_text="128 bits, which no integer column holds.")
    setup = models.JSONField()
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.PLAY)
    division = models.CharField(max_length=12, choices=Division, default=Division.STANDARD)
    model = models.CharField(max_length=200)
    private_to = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    club = models.ForeignKey(
        Club,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="A private club. Only its members, and those who played, may open the match.",
    )
    origin = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The match that a lab match played on. The earlier messages are read from it.",
    )
    origin_step = models.PositiveIntegerField(default=0, help_text="Where it went its own way.")
    rival = models.CharField(
        max_length=NAME_LIMIT, blank=True, help_text="Whose stage of the path it was played in."
    )
    stage_setup = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Which of that stage's setups it stands for, from 1."
    )
    sealed_until = models.DateTimeField(
        null=True, blank=True, help_text="Nobody may open it before, not even its players."
    )
    is_confidential = models.BooleanField(
        default=False, help_text="Its secrets stay shut after its end, until they are revealed."
    )
    revision = models.PositiveIntegerField(default=0, help_text="Counts changes to its marks.")

    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    step = models.PositiveIntegerField(default=1, help_text="The step that is due.")
    agreed = models.BooleanField(null=True, blank=True)
    void_reason = models.TextField(blank=True)
    void_cause = models.TextField(blank=True, help_text="How the model failed. For staff only.")
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True, db_index=True)

    lane = models.CharField(max_length=12, choices=Lane, default=Lane.PLAY)
    is_for_guests = models.BooleanField(default=False, help_text="No agent in it has a coach.")
    deadline = models.DateTimeField(null=True, blank=True, help_text="For outside agents' moves.")
    wake_at = models.DateTimeField(null=True, blank=True, help_text="No worker takes it before.")
    held_until = models.DateTimeField(null=True, blank=True, help_text="By the rate limit.")
    runs_of_step = models.PositiveSmallIntegerField(default=0)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(status="running"), name="running_matches"
            )
        ]

    def __str__(self) -> str:
        return f"{self.game.title} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def game(self) -> Game:
        return load_game(self.game_key)

    @cached_property
    def game_format(self) -> Format:
        return self.game.format_of(self.setup)

    @property
    def is_shipped_case(self) -> bool:
        return self.game_format in self.game.shipped_cases

    @property
    def subject(self) -> str:
        return self.game_format.heading if self.is_shipped_case else self.game.title

    @cached_property
    def title(self) -> str:
        first, *others = self.seats.all()
        company = f"v {others[0].name}" if len(others) == 1 else f"and {len(others)} others"
        return f"{self.subject}: {first.name} {company}"

    @cached_property
    def faces(self) -> list[Face]:
        """Each seat's face, by number. A list of matches should prefetch `seats__agent`."""
        return distinct([_own_face(seat) for seat in self.seats.all()])

    @cached_property
    def result_line(self) -> str:
        """A sentence that says who won a finished match and by what score, or else the shares."""
        if self.is_confidential:
            return self.shares_line(())
        if not self.game.has_winner:
            return self.shares_line(self.seats.all())
        seats = list(self.seats.all())
        winners = [seat for seat in seats if seat.outcome == Outcome.WIN]
        if side := winners and self.game.sides.get(winners[0].role):
            return f"{capfirst(side)} won"
        line = f"{listed(seat.name for seat in winners)} won" if winners else "A draw"
        if not winners and any(seat.outcome == Outcome.LOSS for seat in seats):
            line += f" between {listed(s.name for s in seats if s.outcome == Outcome.DRAW)}"
        if len(seats) == 2 and seats[0].score is not None:
            high, low = sorted((seat.score or 0 for seat in seats), reverse=True)
            line += f"{'' if winners else ','} {high} to {low}"
        elif winners and winners[0].score is not None:
            line += f" with {winners[0].score} points"
        return f"{line}, with no deal" if self.agreed is False else line

    def shares_line(self, seats: Iterable["Seat"]) -> str:
        """Say how a match with no winner ended, with the shares of those seats."""
        if not self.agreed:
            return "No deal"
        shares = [f"{seat.share_in_words} for {seat.name}" for seat in seats]
        return f"A deal, with a share of {listed(shares)}" if shares else "A deal"

    @property
    def revisions(self) -> int:
        """A count of changes to its and its origin's redactions, so that pages know to reload."""
        return self.revision + (self.origin.revisions if self.origin else 0)

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_yet_to_start(self) -> bool:
        is_due_later = self.wake_at is not None and self.wake_at > timezone.now()
        return self.kind == self.Kind.EXHIBITION and is_due_later

    @property
    def is_private(self) -> bool:
        return bool(self.private_to_id or self.club_id or self.kind in PRIVATE_KINDS)

    @property
    def is_in_person(self) -> bool:
        return self.kind == self.Kind.IN_PERSON

    @property
    def has_only_people(self) -> bool:
        return self.is_in_person and all(seat.is_person for seat in self.seats.all())

    @property
    def is_sealed(self) -> bool:
        return self.sealed_until is not None and self.sealed_until > timezone.now()

    @property
    def is_held(self) -> bool:
        return self.held_until is not None and self.held_until > timezone.now()

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_void(self) -> bool:
        return self.status == self.Status.VOID

    @property
    def void_notice(self) -> str:
        if not self.is_void:
            return ""
        if self.void_reason == PLAYER_LEFT:
            return f"This match ended early, with no result. {PLAYER_LEFT}"
        if self.void_reason == PLAYER_DELETED:
            ending = "It counts for nobody, and the others were not charged."
            return f"This match is void. {PLAYER_DELETED} {ending}"
        return f"This match is void: it counts for nobody, and was not charged. {self.void_reason}"

    @property
    def is_on_practice_engine(self) -> bool:
        return self.model == PracticeEngine.model_name


UNRECORDED_KINDS = (Match.Kind.LAB, Match.Kind.IN_PERSON)
PRIVATE_KINDS = (Match.Kind.TABLE, Match.Kind.IN_PERSON)


class SeatQuerySet(models.QuerySet["Seat"]):
    """Each method filters seats by their match, as the same method of MatchQuerySet does."""

    def ended(self) -> Self:
        return self.exclude(match__status=Match.Status.RUNNING)

    def finished(self) -> Self:
        return self.filter(match__status=Match.Status.FINISHED)

    def recorded(self) -> Self:
        return self.exclude(match__kind__in=UNRECORDED_KINDS).filter(match__is_confidential=False)

    def unsealed(self) -> Self:
        return self.exclude(match__sealed_until__gt=Clock())

    def public(self) -> Self:
        outside_clubs = self.recorded().unsealed().filter(match__club=None)
        return outside_clubs.exclude(match__kind__in=PRIVATE_KINDS)


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LIMIT, help_text="As it was in this match.")
    engine = models.CharField(max_length=12)
    agent = models.ForeignKey(
        Agent, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    coach = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="seats",
        help_text="Who plays it in person.",
    )
    persona = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="+")
    general = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="+")
    playbook = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="+")
    charge = models.ForeignKey(Allowance, models.SET_NULL, null=True, related_name="+")
    cost = models.PositiveSmallIntegerField(default=1)
    busy = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False, help_text="Its person gave up or stayed away.")
    decoy_step = models.PositiveIntegerField(
        null=True, blank=True, help_text="The last night on which its person tapped with no move."
    )
    request = models.JSONField(
        null=True, blank=True, help_text="What its coach asked to play. For that coach only."
    )

    former_names = models.JSONField(default=list, help_text="Hashed. Each is read as `name`.")
    hidden_steps = models.JSONField(default=list, help_text="Of messages that staff have hidden.")

    moved = models.BooleanField(default=False, help_text="It was asked, whatever it answered.")
    role = models.CharField(max_length=20, blank=True)
    score = models.IntegerField(null=True, blank=True)
    share = models.FloatField(null=True, blank=True, help_text="In a game with no winner.")
    outcome = models.CharField(
        max_length=4, blank=True, choices=[(o.value, o.value) for o in Outcome]
    )

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["agent", "-match"], name="seats_of_agent")]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_of_each_seat"),
            models.UniqueConstraint(
                fields=["agent"], condition=models.Q(busy=True), name="one_match_at_a_time"
            ),
            models.UniqueConstraint(
                fields=["coach"], condition=models.Q(busy=True), name="one_seat_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def face(self) -> Face:
        """Its face in this match, where no other seat has that colour."""
        return self.match.faces[self.number]

    @property
    def is_person(self) -> bool:
        return self.engine == PERSON

    @property
    def is_outside(self) -> bool:
        """Whether its moves are sent in, by an outside agent or a person."""
        return self.engine in (OUTSIDE, PERSON)

    @property
    def owner_id(self) -> int | None:
        """The coach who answers for what it says."""
        return self.agent.owner_id if self.agent else self.coach_id

    @property
    def has_public_thoughts(self) -> bool:
        return self.engine == OUTSIDE or bool(self.agent and self.agent.has_public_thoughts)

    @property
    def counts_as(self) -> Outcome:
        """The seat's outcome by the game's aim, once the match is finished."""
        return self.match.game.aim.counts_as(Outcome(self.outcome), self.match.agreed)

    @property
    def aim(self) -> float:
        """What the finished match was worth to the seat, from 0 to 1."""
        return self.match.game.aim.of_outcome(Outcome(self.outcome), self.match.agreed, self.share)

    @property
    def role_name(self) -> str:
        roles = self.match.game_format.roles
        return roles[self.number] if roles else self.role

    @property
    def share_in_words(self) -> str:
        return "" if self.share is None else percent(self.share)

    @property
    def tally(self) -> Tally:
        return Tally.of(self.outcome, self.score, self.match.agreed, self.counts_as)

    @property
    def paid(self) -> Charge | None:
        return Charge(self.charge, self.cost) if self.charge else None

    @property
    def played_its_texts(self) -> bool:
        """False if a test's draft played in place of a version, or a program through the API."""
        versions = (self.persona_id, self.general_id, self.playbook_id)
        return not self.is_outside and None not in versions

    @property
    def texts(self) -> Texts:
        return texts_from(self.persona, self.general, self.playbook)

    @cached_property
    def opponents(self) -> str:
        return listed(seat.name for seat in self.match.seats.all() if seat.pk != self.pk)


def _own_face(seat: Seat) -> Face:
    if seat.name in (DELETED_NAME, DELETED_PERSON):
        return DELETED_FACE
    return seat.agent.face if seat.agent else PERSON_FACE


class EarlierWin(models.Model):
    """A rival that an agent beat before the game's path had stages. It stays beaten."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="earlier_wins")
    game_key = models.CharField(max_length=20)
    rival = models.CharField(max_length=NAME_LIMIT)

    def __str__(self) -> str:
        return f"{self.rival} at {self.game_key}"


class StoredMove(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    step = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    content = models.JSONField(null=True, help_text="Null where the default move stood in.")
    cause = models.TextField(blank=True, help_text="Why there was no move.")

    class Meta:
        ordering = ["step", "seat"]
        constraints = [
            models.UniqueConstraint(fields=["match", "step", "seat"], name="one_move_an_ask")
        ]

    def __str__(self) -> str:
        return f"Step {self.step}, seat {self.seat}"


class StoredEvent(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField(help_text="Never shown: its gaps would betray secrets.")
    step = models.PositiveIntegerField()
    kind = models.CharField(max_length=30)
    seat = models.PositiveSmallIntegerField(null=True)
    audience = models.JSONField()
    data = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="events_in_order")]

    def __str__(self) -> str:
        return f"Event {self.number}"

    def as_event(self) -> Event:
        return Event(self.kind, audience_from(self.audience), self.data, self.seat, self.step)
