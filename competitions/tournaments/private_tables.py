"""One match for a table of friends, who come by a link."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.locks import lock_coach
from agents.locks import lock_agent, lock_agents_for_share
from agents.models import Agent
from agents.roster import able_to_play, check_not_resting
from competitions.tournaments.models import PrivateTable
from matches.lineups import lineup_with
from matches.match_request import CannotStart
from matches.models import Match
from matches.start import running_match, start_lineup
from referee.game import Game

LINK_LASTS = timedelta(days=7)
CLOSED = "That table has closed. Ask your friend for a new link."


def live_tables() -> QuerySet[PrivateTable]:
    live = PrivateTable.objects.filter(expires_at__gt=timezone.now(), host__closed_at=None)
    return live.exclude(host_coach__is_active=False)


def new_link() -> dict[str, Any]:
    return {"token": secrets.token_urlsafe(12), "expires_at": timezone.now() + LINK_LASTS}


def expired_tables() -> QuerySet[PrivateTable]:
    return PrivateTable.objects.filter(expires_at__lte=timezone.now())


@transaction.atomic
def open_table(host: Agent, game: Game) -> PrivateTable:
    """Return the agent's live table for this game, opening one if there is none."""
    lock_agent(host)
    return live_tables().get_or_create(host=host, game_key=game.key, defaults=new_link())[0]


def guests_of(table: PrivateTable) -> list[Agent]:
    return list(able_to_play().filter(tables_joined=table).order_by("pk"))


@transaction.atomic
def sit_down(table: PrivateTable, agent: Agent) -> PrivateTable:
    """Seat the agent, unless its coach has one seated. Raises CannotStart or AllowanceSpent."""
    lock_table(table)
    assert agent.owner_id and table.host
    lock_coach(agent.owner_id)
    lock_agent(agent)
    check_not_resting(agent)
    if table.removals.filter(coach=agent.owner_id).exists():
        raise CannotStart("The host has removed you from this table.")
    seated = [table.host, *guests_of(table)]
    if agent.owner_id not in (each.owner_id for each in seated):
        if len(seated) >= table.game.seat_count():
            raise CannotStart("Every seat at this table is taken.")
        table.guests.add(agent)
    return table


@transaction.atomic
def remove_guest(table: PrivateTable, slug: str) -> None:
    """Remove a guest, and keep their coach out until the host allows it. Raises CannotStart."""
    lock_table(table)
    for guest in lock_agents_for_share(table.guests.filter(slug=slug)):
        assert guest.owner_id
        table.guests.remove(*table.guests.filter(owner=guest.owner_id))
        table.removals.get_or_create(coach_id=guest.owner_id, defaults={"agent": guest})


@transaction.atomic
def play(table: PrivateTable) -> Match:
    """Start a match at the host's cost. Raises CannotStart, AllowanceSpent or BudgetSpent."""
    lock_table(table)
    assert table.host
    lock_agent(table.host)
    if running := running_match(table.host):
        if table.matches.contains(running):
            return running
        raise CannotStart(f"{table.host.name} is in another match. Start this one when it is over.")
    game = table.game
    guests = lock_agents_for_share(guests_of(table))[: game.seat_count() - 1]
    match = start_lineup(table.host, game, lambda: lineup_with(game, guests, Match.Kind.TABLE))
    table.matches.add(match)
    return match


def lock_table(table: PrivateTable) -> None:
    if not live_tables().select_for_update(no_key=True, of=["self"]).filter(pk=table.pk).first():
        raise CannotStart(CLOSED)
