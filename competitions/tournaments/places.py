"""Giving a member who started afresh the place that their lost account had in a tournament."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import NO_EMAIL_DOMAIN
from agents.locks import lock_agents_for_share
from agents.models import Agent
from agents.roster import able_to_play
from competitions.tournaments.entries import freeze
from competitions.tournaments.locks import lock_tournament
from competitions.tournaments.models import Tournament, TournamentEntry


def movable_entries(tournament: Tournament) -> QuerySet[TournamentEntry]:
    """Return the entries of club members who have no address, and so can lose their account."""
    return tournament.entries.filter(
        tournament__ended_at=None,
        tournament__has_fixed_entries=False,
        is_out=False,
        agent__owner__email__endswith=f"@{NO_EMAIL_DOMAIN}",
        agent__owner__memberships__club=tournament.club_id or 0,
    )


def eligible_agents(tournament: Tournament) -> QuerySet[Agent]:
    members = able_to_play().filter(owner__memberships__club=tournament.club_id or 0)
    return members.exclude(owner=tournament.organiser_id)


@transaction.atomic
def give_place(tournament_id: int, entry_id: int, agent_id: int) -> bool:
    """Move an entry to another agent, keeping its results and using the new agent's texts.

    Return False if the entry is not movable, the agent is not eligible, or they have one coach.
    """
    tournament = lock_tournament(tournament_id)
    entry = movable_entries(tournament).filter(pk=entry_id).first()
    new = eligible_agents(tournament).filter(pk=agent_id).first()
    if not (entry and (old := entry.agent) and new and new.owner_id != old.owner_id):
        return False
    if len(lock_agents_for_share([old, new])) < 2:
        return False
    # A coach has one entry. Any that the newcomer made goes to the old agent, withdrawn.
    spare = tournament.entries.filter(agent__owner=new.owner_id).first()
    tournament.entries.filter(pk=entry.pk).update(agent=None)
    if spare:
        spare.versions.clear()
        tournament.entries.filter(pk=spare.pk).update(agent=old, is_out=True)
    entry.agent = new
    entry.save(update_fields=["agent"])
    if not tournament.is_open:
        freeze(tournament, [entry], timezone.now())
    return True
