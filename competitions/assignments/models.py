from functools import cached_property
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from agents.models import Agent
from cases.models import Case, CaseVersion
from clubs.models import TITLE_LIMIT, Club, Member
from competitions.tournaments.models import Tournament
from matches.models import Match
from playbooks.models import Version
from playbooks.texts import GENERAL, PERSONA
from referee.bargaining.scenario import Scenario
from referee.catalog import load_game
from referee.game import Game
from referee.shapes import Setup


class Step(models.TextChoices):
    NEGOTIATE = "negotiate", "Negotiate it yourself"
    COACH = "coach", "Coach your agent"
    HAND_IN = "hand_in", "Hand in a playbook"
    REFLECT = "reflect", "Write a reflection"


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def open_to(self, coach_id: int | None) -> Self:
        """Filter to those of the coach's clubs. A public club's are for its members too."""
        return self.filter(club__members__coach=coach_id or 0)

    def to_close(self) -> Self:
        return self.filter(closed_at=None, due_at__lte=timezone.now())


class Assignment(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=TITLE_LIMIT)
    instructions = models.TextField(blank=True)
    game_key = models.CharField(max_length=20)
    case_version = models.ForeignKey(
        CaseVersion, models.PROTECT, null=True, blank=True, related_name="assignments"
    )
    steps = models.JSONField(help_text="Values of Step, in its order.")
    is_blind = models.BooleanField(default=False, help_text="The case is hidden until it is due.")
    ranking = models.CharField(max_length=12, default="aim")
    due_at = models.DateTimeField(db_index=True)
    time_zone = models.CharField(max_length=60, default="UTC", help_text="The organiser's.")

    tournament = models.OneToOneField(
        Tournament, models.SET_NULL, null=True, blank=True, related_name="assignment"
    )
    closed_at = models.DateTimeField(
        null=True, blank=True, help_text="When its tournament was started, or refused."
    )
    notice = models.TextField(blank=True, help_text="Why its tournament did not start.")
    revealed_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        ordering = ["due_at", "pk"]

    def __str__(self) -> str:
        # Not the title: the admin's log keeps this text.
        return f"Assignment {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("assignment", args=[self.pk])

    @property
    def name(self) -> str:
        """The title, for pages that link back to a tournament, a table or an assignment alike."""
        return self.title

    @property
    def game(self) -> Game:
        return load_game(self.game_key)

    @property
    def setup(self) -> Setup | None:
        return self.case_version.setup if self.case_version else None

    @cached_property
    def scenario(self) -> Scenario | None:
        return Scenario.from_setup(self.setup) if self.setup else None

    @property
    def texts(self) -> tuple[str, ...]:
        """The keys of the texts that play, which are all handed in."""
        return (self.game_key, GENERAL.key, PERSONA.key)

    @property
    def has_roles(self) -> bool:
        return self.case_version_id is not None and not self.is_blind

    @property
    def is_confidential(self) -> bool:
        return self.case_version_id is not None and self.revealed_at is None

    @property
    def is_due(self) -> bool:
        return self.due_at <= timezone.now()

    @property
    def has_agents(self) -> bool:
        """Whether a step needs an agent. Without one, there is no tournament."""
        return Step.COACH in self.steps or Step.HAND_IN in self.steps

    @property
    def is_hidden(self) -> bool:
        """Whether students may know nothing of the case. Until it is played, its date can move."""
        is_played = self.has_started if self.has_agents else self.is_due
        return self.is_blind and self.is_confidential and not is_played

    @property
    def may_reveal(self) -> bool:
        return self.is_confidential and (self.is_due or not self.is_blind)

    @property
    def has_started(self) -> bool:
        """Whether the tournament has started. One that ended with no result can be tried again."""
        return bool(self.tournament and self.tournament.status != Tournament.Status.CANCELLED)

    @property
    def why_not_started(self) -> str:
        if self.has_started or not self.is_due:
            return ""
        return self.notice or (self.tournament.notice if self.tournament else "")

    def others_on_its_case(self) -> AssignmentQuerySet:
        """Return the other assignments whose students still have this case's secrets to keep."""
        cases = self.case_version.cases_alike() if self.case_version else ()
        unrevealed = Assignment.objects.filter(case_version__case__in=cases, revealed_at=None)
        return unrevealed.exclude(pk=self.pk)

    @property
    def has_open_debrief(self) -> bool:
        """Whether students may open the debrief: after a case's reveal, or a game's due date."""
        is_time = self.revealed_at is not None if self.case_version_id else self.is_due
        return is_time and self.game.bargaining is not None

    def is_run_by(self, coach_id: int | None) -> bool:
        return self.club.is_run_by(coach_id)

    def change(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self, name, value)
        self.save(update_fields=list(fields))


class Casting(models.Model):
    """A student's role in a case. It outlives assignments, so that nobody reads both briefs."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="castings", db_index=False)
    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="castings")
    seat = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "coach"], name="one_role_a_case")]

    def __str__(self) -> str:
        return f"Casting {self.pk}"


class WorkQuerySet(models.QuerySet["Work"]):
    def of_members(self) -> Self:
        """Filter to students who are still in the club, each with their `name` there."""
        member = Member.objects.filter(
            club=models.OuterRef("assignment__club"), coach=models.OuterRef("coach")
        )
        named = self.annotate(name=models.Subquery(member.values("name")))
        return named.filter(name__isnull=False, coach__closed_at=None)


class Work(models.Model):
    """One student's part in an assignment. It is kept while they are out of the club."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="works", db_index=False)
    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="works")
    seat = models.PositiveSmallIntegerField(null=True, help_text="Null where there are no roles.")
    agent = models.ForeignKey(
        Agent, models.SET_NULL, null=True, related_name="+", help_text="Whose texts were handed in."
    )
    hand_in = models.ManyToManyField(Version, related_name="+", help_text="For the organiser.")
    handed_in_at = models.DateTimeField(null=True, blank=True)
    reflection = models.TextField(blank=True, help_text="For the organiser.")
    first_reflected_at = models.DateTimeField(null=True, blank=True)
    reflected_at = models.DateTimeField(null=True, blank=True, help_text="Its latest change.")

    objects = WorkQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["assignment", "coach"], name="one_work_a_student")
        ]

    def __str__(self) -> str:
        return f"Work {self.pk}"

    @property
    def handed_in(self) -> list[Version]:
        """The playbook, general playbook and persona, or none once their agent is deleted."""
        if not self.agent or self.agent.closed_at:
            return []
        by_text = {version.text: version for version in self.hand_in.all()}
        return [by_text[text] for text in self.assignment.texts if text in by_text]


class AssignmentMatch(models.Model):
    """A match against the house for one step. A blind assignment's are on the shipped cases."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="matches")
    match = models.OneToOneField(Match, models.CASCADE, related_name="in_assignment")
    step = models.CharField(max_length=12, choices=Step)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Assignment match {self.pk}"
