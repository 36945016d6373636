"""What an assignment's page shows to a student, and to the organiser."""

from statistics import fmean
from typing import Any

from django.http import HttpRequest

from accounts.coaches import signed_in
from agents.models import Agent
from agents.roster import agents_in_play
from competitions.assignments.closing import entrants_of, forecast_of
from competitions.assignments.handing_in import to_hand_in
from competitions.assignments.models import Assignment, AssignmentMatch, Step, Work
from competitions.assignments.playing import format_of
from matches.in_person import cost_of, waiting_seat
from matches.models import Match, Seat
from matches.person_form import PersonForm
from referee.bargaining.scenario import SEATS, Scenario
from referee.phrases import percent

PRACTICE_SHOWN = 3


def agent_for(work: Work, slug: str = "") -> Agent | None:
    """Return the student's agent with that slug, or the one handed in, or else their first."""
    agents = [agent for agent in agents_in_play(work.coach) if not agent.closed_at]
    agents.sort(key=lambda agent: (agent.slug != slug, agent.pk != work.agent_id))
    return agents[0] if agents else None


def briefing(assignment: Assignment, work: Work | None) -> dict[str, Any]:
    """Return what a student may know of the case, or with no `work` what the organiser may."""
    scenario = assignment.scenario
    if not scenario or (work and assignment.is_hidden):
        return {}
    own = work.seat if work else None
    seats = [own] if own is not None else []
    if not work or not assignment.is_confidential:
        seats += [seat for seat in SEATS if seat != own]
    return {
        "title": scenario.title,
        "story": scenario.story,
        "roles": [_role(scenario, seat) | {"is_own": seat == own} for seat in seats],
    }


def _role(scenario: Scenario, seat: int) -> dict[str, Any]:
    return {
        "name": scenario.roles[seat].name,
        "brief": scenario.roles[seat].brief,
        "walk_away": scenario.walk_away[seat],
        "best": scenario.best(seat),
        "issues": [
            (issue.name, list(zip(issue.options, issue.points[seat], strict=True)))
            for issue in scenario.issues
        ],
    }


def student_context(request: HttpRequest, work: Work, form: PersonForm | None) -> dict[str, Any]:
    assignment, coach, agent = work.assignment, signed_in(request), agent_for(work)
    played = Seat.objects.filter(match__in_assignment__work=work).select_related("match")
    played = played.prefetch_related("match__seats").order_by("-match")
    in_person, coached = played.filter(coach=coach), played.filter(agent__owner=coach)
    waiting = waiting_seat(coach)
    context: dict[str, Any] = {
        "work": work,
        "agent": agent,
        "case": briefing(assignment, work),
        "form": form or PersonForm(coach),
        "waiting": waiting if waiting in in_person else None,
        "cost": cost_of(coach, assignment.game, game_format=format_of(assignment)),
        "in_person": in_person,
        "has_negotiated": in_person.finished().exists(),
        "coached": coached[:PRACTICE_SHOWN],
        "has_coached": coached.finished().exists(),
        "has_changed": agent and work.handed_in and work.handed_in != to_hand_in(work, agent),
    }
    if assignment.has_started:
        own = Seat.objects.filter(
            match__in_tournament__tournament=assignment.tournament_id, agent__owner=coach
        )
        seats = list(own.select_related("match").prefetch_related("match__seats").order_by("match"))
        shares = [seat.share for seat in seats if seat.share is not None]
        context |= {"in_tournament": seats, "mean_share": shares and percent(fmean(shares))}
    return context


def organiser_context(assignment: Assignment, *, is_now: bool = False) -> dict[str, Any]:
    entrants = entrants_of(assignment)
    works = assignment.works.of_members()
    finished = AssignmentMatch.objects.filter(match__status=Match.Status.FINISHED)
    done = {
        Step.NEGOTIATE: works.filter(matches__in=finished.filter(step=Step.NEGOTIATE)),
        Step.COACH: works.filter(matches__in=finished.filter(step=Step.COACH)),
        Step.HAND_IN: works.exclude(handed_in_at=None),
        Step.REFLECT: works.exclude(reflected_at=None),
    }
    context: dict[str, Any] = {
        "is_organiser": True,
        "case": briefing(assignment, None),
        "is_shipped": assignment.game.is_shipped(assignment.setup),
        "students": works.count(),
        "done": [(Step(step).label, done[step].distinct().count()) for step in assignment.steps],
    }
    if assignment.has_agents and not assignment.has_started:
        context["forecast"] = forecast_of(assignment, entrants, is_now=is_now or assignment.is_due)
        context["without_agent"] = context["students"] - len(entrants)
    return context
