"""From a click on Play to a stored match and a nudge to the workers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from django.db import transaction

from accounts.allowance import charge_match
from agents.locks import lock_agent
from agents.models import Agent
from agents.roster import check_not_resting
from calls.budget import check_budget
from calls.models import Lane
from matches.models import Match
from matches.nudge import nudge
from matches.seating import Entrant, fill_with_house, house_agents, store_match
from matches.tasks import play_match
from referee.chance import fresh_seed
from referee.game import Format, Game
from referee.position import Position


@dataclass(frozen=True)
class Lineup:
    """A match that an agent is about to start. The house fills the seats that are left."""

    opening: Position
    kind: Match.Kind = Match.Kind.PLAY
    seat: int = 0
    others: Mapping[int, Agent] = field(default_factory=dict)
    """Neither charged nor held up."""


def running_match(agent: Agent) -> Match | None:
    seat = agent.seats.filter(busy=True).select_related("match").first()
    return seat.match if seat else None


def start_or_rejoin(
    agent: Agent, game: Game, seed: int | None = None, way: Format | None = None
) -> Match:
    """A plain match against the house."""
    opening = game.opening(fresh_seed() if seed is None else seed, way)
    return start_lineup(agent, game, lambda: Lineup(opening))


def lineup_with(
    game: Game, others: Sequence[Agent], kind: Match.Kind, way: Format | None = None
) -> Lineup:
    seated = dict(enumerate(others, 1))
    coached = [0, *(seat for seat, other in seated.items() if not other.is_house)]
    return Lineup(game.opening(fresh_seed(), way, coached), kind, 0, seated)


def send_to_play(match: Match) -> None:
    nudge(play_match.name, match.pk, queue=match.lane)


@transaction.atomic
def start_lineup(agent: Agent, game: Game, line_up: Callable[[], Lineup]) -> Match:
    """A new match, unless the agent is in one. Raises AllowanceSpent or BudgetSpent."""
    # The second of two clicks waits here, and then finds the first one's match.
    lock_agent(agent)
    if match := running_match(agent):
        return match
    assert agent.owner
    check_not_resting(agent)
    check_budget(Lane.PLAY)
    lineup = line_up()
    cost = agent.owner.plan.cost_of(game.format_of(lineup.opening.setup))
    placed = {seat: Entrant(other) for seat, other in lineup.others.items()}
    placed[lineup.seat] = Entrant(agent, charge_match(agent.owner, cost), busy=True)
    entrants = fill_with_house(game, lineup.opening, placed, house_agents())
    match = store_match(game, lineup.opening, entrants, kind=lineup.kind)
    send_to_play(match)
    return match
