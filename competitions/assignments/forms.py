from collections.abc import Iterator
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_coach
from accounts.models import Coach
from clubs.locks import lock_club
from clubs.models import Club
from competitions.assignments.cost import Forecast, Funds
from competitions.assignments.locks import lock_assignment
from competitions.assignments.models import Assignment, Step
from competitions.assignments.roles import enrol, recast
from competitions.assignments.subjects import Subject, subjects_of
from competitions.ladder.forms import time_zones
from competitions.tournaments.draw.design import FEWEST_ENTRANTS
from competitions.tournaments.forms import RANKINGS, CompetitionForm
from moderation.saves import Submission
from playbooks.fields import TextField

INSTRUCTIONS_LIMIT = 4000
REFLECTION_LIMIT = 10_000
MOST_ASSIGNMENTS = 100
FURTHEST_DUE_DATE = timedelta(days=365)
USUAL_CLASS = 30
ROLES, BLIND = "roles", "blind"
IN_USE = "Students have begun, so this can no longer be changed."


class AssignmentForm(CompetitionForm):
    subject = forms.ChoiceField(
        label="What they play",
        error_messages={"invalid_choice": "That case has changed or gone. Choose again."},
    )
    sides = forms.ChoiceField(
        label="Roles, if it is a case",
        initial=ROLES,
        choices=[(ROLES, "Each has one role"), (BLIND, "Blind")],
    )
    instructions = TextField(limit=INSTRUCTIONS_LIMIT, rows=5, label="Instructions (optional)")
    steps = forms.MultipleChoiceField(
        choices=Step.choices,
        initial=Step.values,
        error_messages={"required": "Choose at least one step."},
    )
    due_at = forms.DateTimeField(
        label="Due date",
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        help_text="If they coach or hand in, their agents play a tournament then.",
    )
    time_zone = forms.ChoiceField(label="In this time zone", choices=time_zones)
    ranking = forms.ChoiceField(
        label="Rank the agents by",
        choices=RANKINGS,
        help_text="In a case, the aim is to get from your walk-away as near to your best deal as "
        "you can. Joint gain counts what both sides got.",
    )

    def __init__(
        self, coach: Coach, data: Any, club: Club, assignment: Assignment | None = None
    ) -> None:
        super().__init__(coach, data)
        self.club, self.assignment = club, assignment
        pinned = assignment.case_version if assignment else None
        self.subjects = {subject.key: subject for subject in subjects_of(club, pinned)}
        choices = [(key, subject.title) for key, subject in self.subjects.items()]
        self.fields["subject"].choices = choices  # type: ignore[attr-defined]
        self.fields["name"].label = "Title"
        self.fields["name"].help_text = "Students see it at once, even if the case is blind."
        if assignment:
            self._open(assignment)
        else:
            next_week = (timezone.now() + timedelta(days=7)).date()
            self.initial = {
                "subject": next(iter(self.subjects)),
                "due_at": f"{next_week}T09:00",
                "time_zone": coach.time_zone,
            }
        students = club.members.exclude(coach=club.organiser_id).count()
        self.class_size = students if students >= FEWEST_ENTRANTS else USUAL_CLASS

    def _open(self, assignment: Assignment) -> None:
        subject = next(
            subject
            for subject in self.subjects.values()
            if (subject.game, subject.setup) == (assignment.game, assignment.setup)
            and subject.version == assignment.case_version
        )
        local = assignment.due_at.astimezone(ZoneInfo(assignment.time_zone))
        self.initial = {
            "name": assignment.title,
            "subject": subject.key,
            "sides": BLIND if assignment.is_blind else ROLES,
            "instructions": assignment.instructions,
            "steps": assignment.steps,
            "due_at": local.replace(tzinfo=None, second=0, microsecond=0),
            "time_zone": assignment.time_zone,
            "ranking": assignment.ranking,
        }
        for name in _fixed_fields(assignment):
            self.fields[name].disabled, self.fields[name].help_text = True, IN_USE

    def options(self) -> Iterator[tuple[Subject, Forecast, Forecast | None]]:
        """Yield each subject with its tournament's cost, and for a case its cost when blind."""
        funds = Funds(self.coach, is_today=False)
        by_role = [number % 2 for number in range(self.class_size)]
        for subject in self.subjects.values():
            game, setup = subject.game, subject.setup
            every_seat = funds.forecast(game, [None] * self.class_size, setup)
            if setup:
                yield subject, funds.forecast(game, by_role, setup), every_seat
            else:
                yield subject, every_seat, None

    def clean(self) -> None:
        super().clean()
        chosen = self.cleaned_data
        if chosen.get("instructions") and "instructions" in self.changed_data:
            self.screen(
                self.coach, {"instructions": Submission("assignment", chosen["instructions"])}
            )
            if self.waits_because and not self.errors:
                self.add_error("instructions", self.waits_because)
        if {"due_at", "time_zone"} <= chosen.keys():
            if self.assignment and not {"due_at", "time_zone"} & set(self.changed_data):
                del chosen["due_at"]
            else:
                self.place_in_zone("due_at", FURTHEST_DUE_DATE, "a year")
        if {"subject", "sides", "ranking"} <= chosen.keys():
            subject = self.subjects[chosen["subject"]]
            keeps_role = bool(subject.setup) and chosen["sides"] != BLIND
            what = "A blind case" if subject.setup else subject.title
            self.check_ranking(what, subject.game, keeps_role=keeps_role)

    def save(self) -> Assignment | None:
        """Create or change the assignment and return it, or None if the form has errors."""
        if not self.is_valid():
            return None
        try:
            with transaction.atomic():
                assignment = self._change(self.assignment) if self.assignment else self._create()
                _check_briefs_stay_apart(assignment)
                enrol(assignment)
        except forms.ValidationError as error:
            self.add_error(None, error)
            return None
        return assignment

    def _create(self) -> Assignment:
        own = lock_club(self.club.pk).assignments
        lock_coach(self.coach.pk)
        if own.count() >= MOST_ASSIGNMENTS:
            raise forms.ValidationError(f"A club has {MOST_ASSIGNMENTS} assignments at most.")
        return own.create(**self._fields())

    def _change(self, assignment: Assignment) -> Assignment:
        assignment, fields = lock_assignment(assignment), self._fields()
        if set(self.changed_data) & set(_fixed_fields(assignment)):
            raise forms.ValidationError("Students began while you wrote. Please look again.")
        if "due_at" in fields:
            fields |= {"closed_at": None, "notice": ""}
        assignment.change(**fields)
        if {"subject", "sides"} & set(self.changed_data):
            recast(assignment)
        return assignment

    def _fields(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        subject = self.subjects[chosen["subject"]]
        as_typed = ("instructions", "due_at", "time_zone", "ranking")
        return {name: chosen[name] for name in as_typed if name in chosen} | {
            "title": chosen["name"],
            "game_key": subject.game.key,
            "case_version": subject.pinned_in(self.club),
            "is_blind": bool(subject.setup) and chosen["sides"] == BLIND,
            "steps": [step for step in Step.values if step in chosen["steps"]],
        }


def _fixed_fields(assignment: Assignment) -> tuple[str, ...]:
    if assignment.has_started:
        return ("subject", "sides", "due_at", "time_zone", "ranking")
    begun = assignment.works.exclude(matches=None, handed_in_at=None)
    return ("subject", "sides") if assignment.revealed_at or begun.exists() else ()


def _check_briefs_stay_apart(assignment: Assignment) -> None:
    """Refuse blind play beside roles, since a blind agent's coach reads both its briefs."""
    others = assignment.others_on_its_case().exclude(is_blind=assignment.is_blind)
    if assignment.is_confidential and (other := others.first()):
        how = "blind" if other.is_blind else "with roles"
        raise forms.ValidationError(
            f"“{other.title}” has this case {how}. Blind play shows students both briefs, so "
            "set this one in the same way, or reveal that one first."
        )


class ReflectionForm(forms.Form):
    reflection = TextField(
        limit=REFLECTION_LIMIT,
        rows=12,
        label="Your reflection",
        help_text="Only you and the organiser can read it. They see when you saved it.",
    )

    def clean_reflection(self) -> str:
        if not (reflection := self.cleaned_data["reflection"]):
            raise forms.ValidationError("Write something first.")
        return str(reflection)
