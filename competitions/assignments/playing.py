"""A student's matches against the house, which are always in their own role."""

from dataclasses import replace

from django.db import transaction

from agents.models import Agent
from competitions.assignments.locks import lock_assignment
from competitions.assignments.models import Assignment, Step, Work
from matches.in_person import take_seat
from matches.lineups import Lineup
from matches.match_request import MatchRequest
from matches.models import Match
from matches.offers import Offer, Offers
from matches.seating import Person
from matches.start import Start, start_match
from referee.chance import fresh_seed
from referee.game import Format
from referee.shapes import Setup


def request_for(assignment: Assignment) -> MatchRequest:
    return MatchRequest(assignment.game, Match.Kind.PRACTICE, assignment=str(assignment.pk))


def offer_for(agent: Agent, assignment: Assignment, *, is_again: bool = True) -> Offer:
    offer = Offers(agent).of(request_for(assignment), format_of(assignment))
    return replace(offer, words="play again" if is_again else "play")


def format_of(assignment: Assignment) -> Format:
    return assignment.game.format_for(_setup(assignment))


@transaction.atomic
def negotiate(work: Work, person: Person) -> Start:
    """Seat the student in person. Raises CannotStart, AllowanceSpent or BudgetSpent."""
    assignment = lock_assignment(work.assignment)
    start = take_seat(
        person,
        assignment.game,
        seat=_seat(work, Step.NEGOTIATE),
        setup=_setup(assignment),
        club_id=assignment.club_id,
        is_confidential=assignment.has_roles and assignment.is_confidential,
    )
    return _recorded(work, start, Step.NEGOTIATE)


@transaction.atomic
def play_agent(work: Work, agent: Agent) -> Start:
    """Seat the student's agent. Raises CannotStart, AllowanceSpent or BudgetSpent."""
    assignment = lock_assignment(work.assignment)
    game, setup, seat = assignment.game, _setup(assignment), _seat(work, Step.COACH)
    lineup = Lineup(
        game.opening(fresh_seed(), game.format_for(setup), [seat]),
        Match.Kind.PRACTICE,
        seat,
        club_id=assignment.club_id,
        is_confidential=assignment.has_roles and assignment.is_confidential,
    )
    return _recorded(work, start_match(agent, request_for(assignment), lineup=lineup), Step.COACH)


def _seat(work: Work, step: Step) -> int:
    # Afresh, since the organiser may have changed the case before this took the lock.
    work.refresh_from_db(fields=["seat", "assignment"])
    if work.assignment.is_blind:
        # Their agent will play both roles, so they practise each in turn.
        return work.matches.filter(step=step).count() % 2
    return work.seat or 0


def _setup(assignment: Assignment) -> Setup | None:
    """Return what students practise on. With None the game draws it, as for any match."""
    return assignment.setup if assignment.has_roles else None


def _recorded(work: Work, start: Start, step: Step) -> Start:
    if start.is_new:
        work.matches.create(match=start.match, step=step)
    return start
