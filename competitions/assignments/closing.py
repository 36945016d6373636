"""The tournament at an assignment's due date: who plays, with what, and starting it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.allowance import AllowanceSpent, today
from agents.models import Agent
from agents.roster import able_to_play
from calls.budget import BudgetSpent
from competitions.assignments.cost import Forecast, Funds
from competitions.assignments.locks import lock_assignment
from competitions.assignments.models import Assignment
from competitions.assignments.roles import enrol
from competitions.tournaments.draw.design import FEWEST_ENTRANTS
from competitions.tournaments.limits import MOST_UNFINISHED
from competitions.tournaments.models import Tournament
from competitions.tournaments.rounds import ORGANISER_LEFT, TOO_MANY_UNFINISHED, start_with
from matches.match_request import CannotStart
from playbooks.models import Version
from referee.shapes import Seat


class Entrant(NamedTuple):
    agent: Agent
    seat: Seat | None
    versions: Sequence[Version]


def entrants_of(assignment: Assignment) -> list[Entrant]:
    """Return each student's hand-in, or else their first agent as it was at the due date."""
    enrol(assignment)
    works = assignment.works.of_members().select_related("agent").prefetch_related("hand_in")
    ready = list(able_to_play().filter(owner__works__in=works, closed_at=None).order_by("pk"))
    first = {agent.owner_id: agent for agent in reversed(ready)}
    saved = Version.objects.filter(
        agent__in=first.values(), text__in=assignment.texts, saved_at__lte=assignment.due_at
    )
    newest: dict[int, dict[str, Version]] = {}
    for version in saved.only("agent", "text").order_by("pk"):
        newest.setdefault(version.agent_id, {})[version.text] = version
    entrants = []
    for work in works:
        if work.agent in ready and work.handed_in:
            entrants.append(Entrant(work.agent, work.seat, work.handed_in))
        elif (agent := first.get(work.coach_id)) and agent.pk in newest:
            entrants.append(Entrant(agent, work.seat, list(newest[agent.pk].values())))
    return entrants


def forecast_of(assignment: Assignment, entrants: Sequence[Entrant], *, is_now: bool) -> Forecast:
    """Return the tournament's size, now or at the due date, and anything that would stop it."""
    organiser = assignment.club.organiser
    assert organiser
    is_today = is_now or assignment.due_at.date() <= today()
    if is_now:
        seats = [entrant.seat for entrant in entrants]
    else:
        # Those with no agent may yet raise one.
        seats = [work.seat for work in assignment.works.of_members()]
    if len(seats) < FEWEST_ENTRANTS:
        seats = [0, 1] if assignment.has_roles else [None, None]
    forecast = Funds(organiser, is_today=is_today).forecast(
        assignment.game, seats, assignment.setup
    )
    if len(entrants) < FEWEST_ENTRANTS:
        by_then = " by the due date" if assignment.is_due else ""
        return replace(forecast, refusal=f"Fewer than two students have raised an agent{by_then}.")
    if organiser.organised_tournaments.unfinished().count() >= MOST_UNFINISHED:
        return replace(forecast, refusal=TOO_MANY_UNFINISHED)
    return forecast


@transaction.atomic
def close(assignment: Assignment) -> None:
    """Start the tournament if it is due, or else note why not. Safe to call at any time."""
    assignment = lock_assignment(assignment)
    if Assignment.objects.to_close().filter(pk=assignment.pk).exists():
        try:
            assignment.change(tournament=_start(assignment), closed_at=timezone.now(), notice="")
        except (AllowanceSpent, BudgetSpent, CannotStart) as refusal:
            assignment.change(closed_at=timezone.now(), notice=str(refusal))


@transaction.atomic
def play_now(assignment: Assignment) -> None:
    """Start the tournament now, early or on a second try. A refusal leaves the due date alone.

    Raises CannotStart, AllowanceSpent or BudgetSpent.
    """
    assignment = lock_assignment(assignment)
    if not assignment.has_started:
        now = timezone.now()
        assignment.change(due_at=min(assignment.due_at, now))
        assignment.change(tournament=_start(assignment), closed_at=now, notice="")


def _start(assignment: Assignment) -> Tournament | None:
    if not assignment.has_agents:
        return None
    organiser = assignment.club.organiser
    if not (organiser and organiser.is_active):
        raise CannotStart(ORGANISER_LEFT)
    entrants = entrants_of(assignment)
    forecast = forecast_of(assignment, entrants, is_now=True)
    if forecast.refusal:
        raise CannotStart(forecast.refusal)
    return start_with(
        entrants,
        organiser=organiser,
        club=assignment.club,
        name=assignment.title,
        game_key=assignment.game_key,
        setup=assignment.setup,
        ranking=assignment.ranking,
        is_confidential=assignment.is_confidential,
        rounds=forecast.rounds,
    )
