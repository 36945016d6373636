from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone

from accounts.models import Allowance
from agents.models import Agent
from matches.lease import FREE
from matches.models import Leased, Seat
from players.practice import PracticeEngine
from referee.catalog import load_game
from referee.game import Game


class LineSearchQuerySet(models.QuerySet["LineSearch"]):
    def pending(self) -> Self:
        return self.filter(due_at__isnull=False)

    def awaited(self) -> Self:
        return self.pending().filter(awaited_at__gt=timezone.now() - LineSearch.DROPPED_AFTER)

    def wanted(self) -> Self:
        """Return each coach's newest search that a page waits for, the oldest of them first."""
        newer = LineSearch.objects.awaited().filter(
            agent__owner=OuterRef("agent__owner"), due_at__gt=OuterRef("due_at")
        )
        return self.awaited().exclude(Exists(newer)).order_by("due_at")

    def due(self) -> Self:
        """Return the wanted searches whose answer no process is working out."""
        running = LineSearch.objects.pending().exclude(FREE).filter(texts_key=OuterRef("texts_key"))
        return self.wanted().filter(FREE).exclude(Exists(running))


class LineSearch(Leased):
    """The best line for an agent's playbooks as they are saved. It holds none of their words."""

    DROPPED_AFTER = timedelta(seconds=20)

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="line_searches", db_index=False)
    game_key = models.CharField(max_length=20)
    texts_key = models.CharField(max_length=64, db_index=True, help_text="A hash.")
    due_at = models.DateTimeField(
        null=True, default=timezone.now, db_index=True, help_text="Null once it is done."
    )
    awaited_at = models.DateTimeField(default=timezone.now, help_text="When a page last asked.")
    seat = models.ForeignKey(
        Seat, models.SET_NULL, null=True, related_name="+", help_text="Whose review asked for it."
    )
    likely_end = models.DateTimeField(null=True, help_text="While it runs.")
    seconds = models.FloatField(null=True, help_text="How long it took.")
    result = models.JSONField(null=True, blank=True)

    objects = LineSearchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "line searches"
        constraints = [
            models.UniqueConstraint(fields=["agent", "game_key"], name="one_search_a_game")
        ]

    def __str__(self) -> str:
        return f"Line search {self.pk}"

    @property
    def is_pending(self) -> bool:
        return self.due_at is not None


class ModelReviewQuerySet(models.QuerySet["ModelReview"]):
    def due(self) -> Self:
        """Return the reviews that are asked for, and that no live worker holds."""
        return self.filter(FREE, status=ModelReview.Status.PENDING)


class ModelReview(Leased):
    """The model's review of one seat. It tells of the seat's texts, so only its coach sees it."""

    MOST_TRIES = 3

    class Status(models.TextChoices):
        PENDING = "pending"
        DONE = "done"
        FAILED = "failed"

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="model_review")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)
    notice = models.TextField(blank=True, help_text="Why it failed.")
    result = models.JSONField(default=dict, help_text="As coaching.reviewer.checking gives it.")

    objects = ModelReviewQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Model's review of seat {self.pk}"

    @property
    def is_pending(self) -> bool:
        return self.status == self.Status.PENDING

    @property
    def can_be_tried_again(self) -> bool:
        return self.status == self.Status.FAILED and self.tries < self.MOST_TRIES


class JobQuerySet(models.QuerySet["Job"]):
    def running(self) -> Self:
        return self.filter(status=Job.Status.RUNNING)

    def due(self) -> Self:
        """Return the jobs that a worker may take now."""
        return self.running().filter(lease_token=None, free_at__lte=timezone.now())


class Job(Leased):
    """The test of one change. `kind` is its latest step, and coaching/lab/steps.py has its JSON."""

    class Kind(models.TextChoices):
        CHECK = "check", "Moves"
        MATCHES = "matches", "Matches"
        TRIAL = "trial", "Trial"
        # No longer made. Those that are stored still open.
        ADVICE = "advice", "The assistant’s opinion"

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed"

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="jobs")
    game_key = models.CharField(max_length=20)
    rules_version = models.PositiveSmallIntegerField(default=1)
    kind = models.CharField(max_length=10, choices=Kind)
    model = models.CharField(max_length=200)
    request = models.JSONField()
    result = models.JSONField(default=dict)
    calls = models.PositiveIntegerField(default=0)

    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING, db_index=True)
    notice = models.TextField(blank=True, help_text="Why it is waiting, or why it failed.")
    free_at = models.DateTimeField(default=timezone.now, help_text="No worker takes it before.")
    started_at = models.DateTimeField(default=timezone.now)
    # Charged for work that has no result yet. It is refunded if the lease runs out.
    charge = models.ForeignKey(Allowance, models.SET_NULL, null=True, blank=True, related_name="+")
    cost = models.PositiveIntegerField(default=0)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Lab job {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def game(self) -> Game:
        return load_game(self.game_key)

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_waiting(self) -> bool:
        """Whether the job waits for tomorrow's allowance or the model. `notice` says which."""
        return self.is_running and self.free_at > timezone.now()

    @property
    def state(self) -> str:
        return "Waiting" if self.is_waiting else self.get_status_display()

    @property
    def has_old_rules(self) -> bool:
        return self.rules_version != self.game.rules.version

    @property
    def is_on_practice_engine(self) -> bool:
        return self.model == PracticeEngine.model_name


class TrialPair(models.Model):
    job = models.ForeignKey(Job, models.CASCADE, related_name="pairs", db_index=False)
    index = models.PositiveIntegerField()
    score = models.JSONField(null=True, help_text="Null for a void pair.")
    replays = models.JSONField(default=list, help_text="Version and match, where they are kept.")

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint(fields=["job", "index"], name="one_of_each_pair")]

    def __str__(self) -> str:
        return f"Pair {self.index + 1}"


class KeptPosition(models.Model):
    """A position that every test includes. It holds no copy, so renames and deletions apply."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="kept_positions")
    step = models.PositiveIntegerField()
    # Only positions that were kept as drills have a title and right moves.
    title = models.CharField(max_length=80, blank=True)
    acceptable = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["seat", "step"], name="one_drill_a_move")]

    def __str__(self) -> str:
        return f"Kept position {self.pk}"
