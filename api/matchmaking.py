"""Matches in the Open division: at once against the house, or by way of a lobby."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.allowance import (
    AllowanceSpent,
    Charge,
    charge_guest,
    charge_match,
    holder_of,
    holder_of_guest,
)
from accounts.locks import Closed
from agents.locks import lock_agent, lock_agents
from agents.models import Agent
from agents.roster import check_not_resting
from api.models import Lobby
from calls.budget import GUESTS
from calls.models import Lane
from matches.deadlines import CLOCK_SLACK, deadline_for
from matches.enqueue import enqueue_on_commit
from matches.models import OUTSIDE, Match
from matches.reservations import check_room_for
from matches.seating import Entrant, fill_with_house, house_agents, store_match
from matches.start import enqueue_match, running_match
from referee.chance import fresh_seed
from referee.game import Format, Game


class Busy(Exception):
    """The agent cannot be seated, because of another match or lobby."""


@transaction.atomic
def play_the_house(agent: Agent, game: Game, game_format: Format) -> Match:
    """Start an unranked match against the house, or return the one that is running.

    Raises Busy, AllowanceSpent or BudgetSpent.
    """
    lock_agent(agent)
    if match := running_match(agent):
        if match.game == game and match.seats.filter(agent=agent, engine=OUTSIDE).exists():
            return match
        raise _busy(f"match {match.pk}")
    if waiting := _lobby_of(agent):
        raise _busy(f"lobby {waiting.pk}")
    return _start(
        game, game_format, [_entrant(agent, _check_and_charge(agent, game_format))], Match.Kind.PLAY
    )


@transaction.atomic
def join(agent: Agent, game: Game, game_format: Format) -> Lobby:
    """Put the agent in the open lobby. Until its match is over, return the same lobby again.

    Raises Busy, AllowanceSpent or BudgetSpent.
    """
    lobby, is_new = _open_lobby(game, game_format)
    # The waiting agents are locked too, since this join may fill the lobby and seat them.
    if agent not in lock_agents([agent.pk, *lobby.arrivals.values_list("agent", flat=True)]):
        raise Closed
    if own := _lobby_of(agent):
        if own.game != game:
            raise _busy(f"lobby {own.pk}")
        if is_new:
            lobby.delete()
        return own
    if match := running_match(agent):
        raise _busy(f"match {match.pk}")
    # Charged when the match starts. This only finds out whether it could be, and keeps no lock.
    with transaction.atomic():
        _check_and_charge(agent, game_format)
        transaction.set_rollback(True)
    if agent.owner and lobby.arrivals.filter(agent__owner=agent.owner).exists():
        raise Busy("Another of your coach's agents is in this lobby. Join when it has started.")
    lobby.arrivals.create(agent=agent)
    if lobby.arrivals.count() == game.seat_count(game_format):
        _close(lobby)
    elif is_new:
        enqueue_on_commit("api.tasks.start_due_lobbies", eta=lobby.starts_at + CLOCK_SLACK)
    return lobby


@transaction.atomic
def leave(agent: Agent, lobby_id: int) -> bool:
    """Take the agent out of a lobby. Return False if the lobby has started."""
    lobby = Lobby.objects.select_for_update(no_key=True).filter(pk=lobby_id, is_open=True).first()
    if lobby:
        lobby.arrivals.filter(agent=agent).delete()
    return lobby is not None


def start_due() -> None:
    due = Lobby.objects.filter(is_open=True, starts_at__lte=timezone.now())
    for lobby_id in list(due.values_list("pk", flat=True)):
        with transaction.atomic():
            if lobby := due.select_for_update(no_key=True).filter(pk=lobby_id).first():
                _close(lobby)


def _open_lobby(game: Game, game_format: Format) -> tuple[Lobby, bool]:
    """Lock or create the format's open lobby, and return it with whether it is new."""
    starts_at = timezone.now() + timedelta(seconds=settings.LOBBY_SECONDS)
    new = {"game_key": game.key, "starts_at": starts_at}
    lobbies = Lobby.objects.select_for_update(no_key=True)
    while True:
        # In a rush, the lobby that beat ours to being made can fill before we get to it.
        with suppress(IntegrityError):
            return lobbies.get_or_create(format_key=game_format.key, is_open=True, defaults=new)


def _close(lobby: Lobby) -> None:
    """Close the lobby and start its match, without agents that are busy or cannot play."""
    arrived = list(lobby.arrivals.values_list("agent", flat=True))
    lock_agents(arrived)
    able = Agent.objects.filter(pk__in=arrived, closed_at=None, is_suspended=False)
    able = able.exclude(owner__is_active=False)
    entrants = []
    for agent in sorted(able.select_related("owner"), key=_holder):
        if not running_match(agent):
            with suppress(AllowanceSpent):
                entrants.append(_entrant(agent, _charge(agent, lobby.game_format)))
    entrants.sort(key=lambda entrant: arrived.index(entrant.agent.pk))
    lobby.arrivals.exclude(agent__in=[entrant.agent for entrant in entrants]).delete()
    lobby.is_open = False
    if entrants:
        kind = Match.Kind.RANKED if lobby.game.has_winner else Match.Kind.PLAY
        lobby.match = _start(lobby.game, lobby.game_format, entrants, kind)
    lobby.save()


def _start(game: Game, game_format: Format, entrants: Sequence[Entrant], kind: Match.Kind) -> Match:
    opening = game.opening(fresh_seed(), game_format, coached=range(len(entrants)))
    placed = dict(zip(game.seat_order(opening), entrants, strict=False))
    match = store_match(
        game,
        opening,
        fill_with_house(game, opening, placed, house_agents()),
        kind=kind,
        division=Match.Division.OPEN,
        deadline=deadline_for(game, opening),
        is_for_guests=not any(entrant.agent.owner for entrant in entrants),
    )
    enqueue_match(match)
    return match


def _entrant(agent: Agent, charge: Charge) -> Entrant:
    return Entrant(agent, charge, busy=True, is_outside=True)


def _check_and_charge(agent: Agent, game_format: Format) -> Charge:
    check_room_for(Lane.PLAY if agent.owner else GUESTS, game_format)
    return _charge(agent, game_format)


def _holder(agent: Agent) -> str:
    return holder_of(agent.owner) if agent.owner else holder_of_guest(agent.pk)


def _charge(agent: Agent, game_format: Format) -> Charge:
    if agent.owner is None:
        return charge_guest(agent.pk, game_format)
    if agent.kind == Agent.Kind.COACHED:
        check_not_resting(agent)
    return charge_match(agent.owner, agent.owner.plan.cost_of(game_format))


def _lobby_of(agent: Agent) -> Lobby | None:
    own = Lobby.objects.filter(arrivals__agent=agent)
    playing = own.filter(match__seats__agent=agent, match__seats__busy=True)
    return own.filter(is_open=True).first() or playing.first()


def _busy(where: str) -> Busy:
    return Busy(f"An agent plays one match at a time, and yours is in {where}.")
