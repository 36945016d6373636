"""From a click on Play to a stored match and a task for the workers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction

from accounts.allowance import charge_match
from agents.locks import lock_agent, lock_agents_for_share
from agents.models import Agent
from agents.roster import check_not_resting
from calls.budget import check_budget
from calls.models import Lane
from matches.enqueue import enqueue_on_commit
from matches.lineups import Lineup, lineup_for
from matches.match_request import CannotStart, MatchRequest
from matches.models import Match
from matches.reservations import reserve_for
from matches.seating import Entrant, fill_with_house, house_agents, store_match
from matches.tasks import play_match
from referee.game import Game

CHALLENGE_IS_OVER = "That challenge is over. Ask your friend for a new link."


class Start(NamedTuple):
    match: Match
    is_new: bool
    """False if the agent was in this match already, and so nothing was started."""


def running_match(agent: Agent) -> Match | None:
    seat = agent.seats.filter(busy=True).select_related("match").first()
    return seat.match if seat else None


def check_can_play(agent: Agent) -> None:
    """Raise AllowanceSpent or BudgetSpent if the agent cannot start a match of any cost."""
    check_not_resting(agent)
    check_budget(Lane.PLAY)


def start_match(
    agent: Agent, request: MatchRequest, rivals: Sequence[Agent] = (), lineup: Lineup | None = None
) -> Start:
    """Start the requested match, or return the one that the agent is in.

    `rivals` are other coaches' agents, and `lineup` is an assignment's.
    Raises CannotStart, AllowanceSpent or BudgetSpent.
    """

    def line_up() -> Lineup:
        still_here = lock_agents_for_share(rivals)
        if request.kind == Match.Kind.CHALLENGE and not still_here:
            raise CannotStart(CHALLENGE_IS_OVER)
        return lineup or lineup_for(agent, request, still_here)

    return _start(agent, request.game, line_up, request)


def start_lineup(agent: Agent, game: Game, line_up: Callable[[], Lineup]) -> Match:
    """Start a match with that lineup, or return the one that the agent is in.

    Raises AllowanceSpent or BudgetSpent.
    """
    return _start(agent, game, line_up).match


def enqueue_match(match: Match) -> None:
    enqueue_on_commit(play_match.name, match.pk, queue=match.lane)


@transaction.atomic
def _start(
    agent: Agent, game: Game, line_up: Callable[[], Lineup], request: MatchRequest | None = None
) -> Start:
    # The second of two clicks waits here, and then finds the first one's match.
    lock_agent(agent)
    if match := running_match(agent):
        return Start(match, is_new=False)
    assert agent.owner
    check_can_play(agent)
    lineup = line_up()
    cost = agent.owner.plan.cost_of(game.format_of(lineup.opening.setup))
    placed = {seat: Entrant(other) for seat, other in lineup.others.items()}
    charge = None if request and request.is_free else charge_match(agent.owner, cost)
    if request and lineup.attempt:
        # Only the stage chooses the setup, whatever was posted.
        request = replace(request, opponent="", setup=str(lineup.attempt.repeats or ""))
    placed[lineup.seat] = Entrant(agent, charge, busy=True, request=request)
    entrants = fill_with_house(game, lineup.opening, placed, house_agents())
    rival, number, _ = lineup.attempt or ("", None, None)
    match = store_match(
        game,
        lineup.opening,
        entrants,
        kind=lineup.kind,
        rival=rival,
        stage_setup=number,
        club_id=lineup.club_id,
        is_confidential=lineup.is_confidential,
    )
    reserve_for(match, coach_id=agent.owner_id)
    enqueue_match(match)
    return Start(match, is_new=True)
