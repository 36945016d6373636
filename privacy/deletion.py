"""Deleting an account or an agent: each package's part, put together.

A deletion closes the account in one short transaction. Erasing it is then done in steps that each
commit, and are each safe to repeat.
"""

import logging
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import rights as accounts
from accounts.locks import Closed, lock_coach
from accounts.models import Coach
from agents.locks import lock_agents
from agents.models import Agent
from agents.names import DELETED_NAME
from billing.tasks import close_customers
from calls import rights as calls
from cases import rights as cases
from clubs import rights as clubs
from coaching import rights as coaching
from coaching.lab.jobs import cancel
from competitions.assignments import rights as assignments
from competitions.ladder.settling import settle
from competitions.tournaments import rights as tournaments
from matches import rights as matches
from matches.ending import void
from matches.enqueue import enqueue_on_commit
from matches.locks import lock_match
from matches.models import PLAYER_DELETED, Match, Seat, SeatQuerySet
from moderation import rights as moderation
from playbooks import rights as playbooks
from privacy import deletion_log
from privacy.deletion_log import line_for

logger = logging.getLogger(__name__)

# An account this small is erased before the request is answered.
FEW_SEATS = 10
# For each agent, so that a run is over before beat sends the next.
SEATS_A_RUN = 200


def delete_account(coach: Coach) -> None:
    try:
        with transaction.atomic():
            locked = lock_coach(coach.pk)
            agents = _close_agents(locked.agents.values_list("pk", flat=True))
            accounts.close(locked)
            _log([locked])
            enqueue_on_commit(close_customers.name)
    except Closed:
        return
    _begin_erasing(agents, [locked])


def delete_agent(agent: Agent) -> None:
    with transaction.atomic():
        agents = _close_agents([agent.pk])
    _begin_erasing(agents, [])


def delete_again() -> int:
    """Delete whoever a restore has brought back, and return how many coaches that was."""
    deleted = deletion_log.read()
    coaches = [c for c in Coach.objects.filter(closed_at=None) if line_for(c) in deleted]
    for coach in coaches:
        delete_account(coach)
    for agent in Agent.objects.filter(closed_at=None):
        if line_for(agent) in deleted:
            delete_agent(agent)
    return len(coaches)


def erase(agents: Iterable[Agent], coaches: Iterable[Coach]) -> None:
    """Erase as much of these closed agents and coaches as can go now. A later run does the rest."""
    in_order: list[Agent | Coach] = [*agents, *coaches]
    for closed in in_order:
        try:
            if isinstance(closed, Agent):
                _erase_agent(closed)
            else:
                _forget_person(closed)
                _erase_coach(closed)
        except Exception:
            # One that fails must hold up neither the others nor the answer to its coach.
            logger.exception("%s %s is not erased yet", type(closed).__name__, closed.pk)


def forget_agent(agent: Agent) -> None:
    """Clear the agent out of its ended matches, which outlive it."""
    _stop_playing(agent)
    coaching.forget(agent)
    tournaments.forget_agent(agent)
    phrases = playbooks.own_phrases(agent)
    ended = _seats_to_forget(agent).ended().order_by("match")
    for match_id in list(ended.values_list("match", flat=True)[:SEATS_A_RUN]):
        # Ratings are given to the seats' agents, so a loss counts only if this comes first.
        settle(match_id)
        with transaction.atomic():
            lock_match(match_id)
            for seat in _seats_to_forget(agent).filter(match=match_id).select_related("match"):
                if seat.match.private_to_id:
                    seat.match.delete()
                else:
                    matches.forget_seat(seat, phrases)
                    agent.seats.filter(pk=seat.pk).update(persona=None, general=None, playbook=None)


def _seats_to_forget(agent: Agent) -> SeatQuerySet:
    return agent.seats.exclude(name=DELETED_NAME)


def _close_agents(ids: Iterable[int]) -> list[Agent]:
    agents = lock_agents(ids)
    Agent.objects.filter(pk__in=[agent.pk for agent in agents]).update(closed_at=timezone.now())
    _log(agents)
    return agents


def _log(deleted: Iterable[Coach | Agent]) -> None:
    lines = list(map(line_for, deleted))
    # Robust, because a folder that cannot be written must not keep an account alive.
    transaction.on_commit(lambda: deletion_log.add(lines), robust=True)


def _begin_erasing(agents: list[Agent], coaches: list[Coach]) -> None:
    if Seat.objects.filter(Q(agent__in=agents) | Q(coach__in=coaches)).count() <= FEW_SEATS:
        erase(agents, coaches)
    else:
        for coach in coaches:
            _stop_playing_in_person(coach)
        for agent in agents:
            _stop_playing(agent)


def _stop_playing(agent: Agent) -> None:
    """Cancel the agent's jobs and void its unranked matches. A ranked loss cannot be escaped."""
    for job in agent.jobs.running():
        cancel(job)
    running = Match.objects.running().filter(seats__agent=agent)
    for match in running.exclude(kind=Match.Kind.RANKED):
        void(match, PLAYER_DELETED)


def _stop_playing_in_person(coach: Coach) -> None:
    for match in Match.objects.running().filter(seats__coach=coach):
        void(match, PLAYER_DELETED)


def _forget_person(coach: Coach) -> None:
    """Clear the coach out of the matches that they played in person, which outlive them."""
    _stop_playing_in_person(coach)
    for seat in coach.seats.select_related("match").order_by("match")[:SEATS_A_RUN]:
        with transaction.atomic():
            matches.forget_seat(seat, ())
            coach.seats.filter(pk=seat.pk).update(coach=None)


def _erase_agent(agent: Agent) -> None:
    forget_agent(agent)
    with transaction.atomic():
        # The full lock waits for anyone who is seating the agent, and then their seat is seen.
        locked = Agent.objects.select_for_update().filter(pk=agent.pk).first()
        if locked and not _seats_to_forget(locked).exists():
            locked.delete()


@transaction.atomic
def _erase_coach(coach: Coach) -> None:
    if coach.agents.exists() or coach.seats.exists():
        return
    assignments.forget(coach)
    tournaments.forget(coach)
    cases.forget(coach)
    matches.forget_organiser(coach)
    clubs.forget(coach)
    if locked := Coach.objects.select_for_update().filter(pk=coach.pk).first():
        moderation.forget(locked)
        calls.forget(locked.pk)
        accounts.forget(locked)
