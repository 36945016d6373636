"""Entering and leaving a tournament, and the versions that play in it."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from accounts.allowance import AllowanceSpent
from accounts.locks import lock_coach
from agents.locks import lock_agent, lock_agents_for_share
from agents.models import Agent
from agents.roster import able_to_play, check_not_resting
from competitions.tournaments import cost
from competitions.tournaments.draw.design import System
from competitions.tournaments.limits import MOST_ENTRANTS, MOST_IN_A_ROUND_ROBIN
from competitions.tournaments.locks import lock_tournament
from competitions.tournaments.models import Tournament, TournamentEntry, TournamentQuerySet
from matches.match_request import CannotStart
from playbooks.models import Version
from playbooks.texts import GENERAL, PERSONA

ENTRIES_CLOSED = "Entries have closed."


def entry_refusal(tournament: Tournament, entrants: int) -> str:
    """Return why one more could not enter now, or ""."""
    is_round_robin = tournament.system == System.ROUND_ROBIN
    if entrants >= (most := MOST_IN_A_ROUND_ROBIN if is_round_robin else MOST_ENTRANTS):
        return f"It is full, with {most} entrants."
    if tournament.is_open:
        if tournament.deadline and tournament.deadline <= timezone.now():
            return "It is just starting. Try again in a moment."
        return ""
    if (
        tournament.ended_at
        or tournament.has_fixed_entries
        or not tournament.organiser
        or tournament.round >= (tournament.rounds or 0)
    ):
        return ENTRIES_CLOSED
    if is_round_robin and not entrants % 2:
        return f"{ENTRIES_CLOSED} Every place in this round robin is taken."
    return ""


@transaction.atomic
def enter(tournament_id: int, agent: Agent) -> TournamentEntry:
    """Enter the agent, or return its coach's entry. Raises CannotStart or AllowanceSpent."""
    tournament = lock_tournament(tournament_id)
    assert agent.owner_id
    lock_coach(agent.owner_id)
    lock_agent(agent)
    check_not_resting(agent)
    if tournament.club and not tournament.club.members.filter(coach=agent.owner_id).exists():
        raise CannotStart("It is for the club’s members. Ask the organiser for the code.")
    own = tournament.entries.filter(agent__owner=agent.owner_id)
    if entry := own.filter(is_out=False).first():
        return entry
    if tournament.is_open:
        own.delete()
    elif own.exists():
        raise CannotStart("You have withdrawn, and cannot enter again.")
    entrants = _entrant_count(tournament)
    if refusal := entry_refusal(tournament, entrants):
        raise CannotStart(refusal)
    if tournament.is_open:
        return tournament.entries.create(agent=agent)
    return _enter_late(tournament, agent, entrants)


def _enter_late(tournament: Tournament, agent: Agent, entrants: int) -> TournamentEntry:
    before, after = (
        tournament.design(n).matches(tournament.round) for n in (entrants, entrants + 1)
    )
    try:
        if after > before:
            cost.pay(tournament, after - before)
    except AllowanceSpent:
        raise CannotStart("The organiser’s allowance cannot pay for another entrant.") from None
    entry = tournament.entries.create(agent=agent, number=entrants)
    freeze(tournament, [entry], timezone.now())
    return entry


@transaction.atomic
def enter_everyone(tournament_id: int) -> int:
    """Enter the first agent of each member who has not entered or withdrawn. Return how many."""
    tournament = lock_tournament(tournament_id)
    if not (tournament.is_open and tournament.club):
        return 0
    decided = tournament.entries.filter(agent__isnull=False, must_enter_again=False)
    members = tournament.club.members.exclude(coach__in=decided.values("agent__owner"))
    members = members.exclude(coach=tournament.organiser_id)
    ready = able_to_play().filter(owner__in=members.values("coach")).order_by("-pk")
    agents = lock_agents_for_share({agent.owner_id: agent for agent in ready}.values())
    entrants = _entrant_count(tournament)
    entering = [
        agent
        for count, agent in enumerate(reversed(agents), entrants)
        if not entry_refusal(tournament, count)
    ]
    tournament.entries.filter(agent__owner__in=[agent.owner_id for agent in entering]).delete()
    return len(
        TournamentEntry.objects.bulk_create(
            TournamentEntry(tournament=tournament, agent=a) for a in entering
        )
    )


@transaction.atomic
def withdraw(tournament_id: int, coach_id: int) -> None:
    """Withdraw the coach's entry. Matches that have begun are played out."""
    tournament = lock_tournament(tournament_id)
    if not tournament.ended_at:
        tournament.entries.filter(agent__owner=coach_id).update(is_out=True)


def drop_absent_from(tournaments: TournamentQuerySet) -> None:
    """Run `drop_absent` on these tournaments now, without waiting for their next rounds."""
    for tournament_id in tournaments.unfinished().values_list("pk", flat=True):
        with transaction.atomic():
            if not (tournament := lock_tournament(tournament_id)).ended_at:
                drop_absent(tournament)


def drop_absent(tournament: Tournament) -> None:
    """Withdraw entrants who were deleted, suspended or taken out of the club.

    The rest cannot be erased until the commit.
    """
    # Every agent's, since a deletion that has begun would otherwise wait for its entry's row.
    kept = lock_agents_for_share(Agent.objects.filter(tournament_entries__tournament=tournament))
    present = Agent.objects.filter(pk__in=[agent.pk for agent in kept], owner__is_active=True)
    if tournament.club_id:
        present = present.filter(owner__memberships__club=tournament.club_id)
    tournament.entries.filter(is_out=False).exclude(agent__in=present).update(is_out=True)


def freeze(
    tournament: Tournament,
    entries: Sequence[TournamentEntry],
    at: datetime,
    chosen: Sequence[Version] = (),
) -> None:
    """Pin each entry to its `chosen` versions, and otherwise to those saved by that time."""
    by_agent = {entry.agent_id: entry for entry in entries if not entry.is_out}
    saved = Version.objects.filter(
        agent__in=by_agent,
        text__in=(PERSONA.key, GENERAL.key, tournament.game_key),
        saved_at__lte=at,
    )
    newest = saved.values_list("agent", "text").annotate(newest=Max("pk"))
    pinned = {(agent, text): pk for agent, text, pk in newest}
    pinned |= {(v.agent_id, v.text): v.pk for v in chosen if v.agent_id in by_agent}
    pins = TournamentEntry.versions.through
    pins.objects.filter(tournamententry__in=by_agent.values()).delete()
    pins.objects.bulk_create(
        pins(tournamententry=by_agent[agent], version_id=pk) for (agent, _), pk in pinned.items()
    )


def _entrant_count(tournament: Tournament) -> int:
    return (
        tournament.entries.filter(is_out=False) if tournament.is_open else tournament.entries
    ).count()
