"""Practice matches: a chosen opponent or role, or an old match's setup again."""

from agents.models import Agent
from matches.models import Match, Seat
from matches.start import Lineup, lineup_with, start_lineup
from players.difficulty import easiest_first
from referee.catalog import all_games
from referee.game import Game
from referee.position import Position
from referee.rules import Outcome
from referee.views import first


def practise(agent: Agent, game: Game, opponent: Agent | None, role: str) -> Match:
    """`role` is one of the game's, or empty for any."""

    def line_up() -> Lineup:
        while True:
            lineup = lineup_with(game, [opponent] if opponent else [], Match.Kind.PRACTICE)
            if not role or _role_at_seat_zero(lineup.opening) == role:
                return lineup

    return start_lineup(agent, game, line_up)


def play_setup_again(seat: Seat) -> Match:
    """The same seed, seat and house agents. The house also stands in for other coaches."""
    assert seat.agent
    old, game = seat.match, seat.match.game
    house = {s.number: s.agent for s in old.seats.all() if s.agent and s.agent.is_house}
    others = [each.number for each in old.seats.all() if each.number != seat.number]
    opening = Position.opening(game.rules, int(old.seed), game.seated(old.setup, others))
    lineup = Lineup(opening, Match.Kind.PRACTICE, seat.number, house)
    return start_lineup(seat.agent, game, lambda: lineup)


def next_to_beat(agent: Agent) -> dict[str, str]:
    """By game: the easiest house agent that has not yet lost a match which this agent won."""
    wins = agent.seats.filter(outcome=Outcome.WIN, moved=True)
    beaten = set(
        Seat.objects.filter(match__in=wins.values("match"), outcome=Outcome.LOSS)
        .exclude(match__kind=Match.Kind.LAB)
        .order_by()
        .values_list("match__game_key", "name")
        .distinct()
    )
    left = {g.key: [n for n in easiest_first(g) if (g.key, n) not in beaten] for g in all_games()}
    return {key: names[0] for key, names in left.items() if names}


def _role_at_seat_zero(opening: Position) -> str:
    return str(first(opening.view(0, ()).events, "role")["role"])
