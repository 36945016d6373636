"""Practice matches: a chosen opponent or role, or an old match's setup again."""

from agents.models import Agent
from matches.match_request import MatchRequest, setup_request
from matches.models import Match, Seat
from matches.start import start_match
from players.difficulty import easiest_first
from referee.catalog import all_games, load_game
from referee.game import Game
from referee.rules import Outcome


def practise(agent: Agent, game: Game, opponent: Agent | None, role: str) -> Match:
    """`role` is one of the game's, or empty for any."""
    name = opponent.name if opponent and opponent.name in game.house_playbooks else ""
    request = MatchRequest(game, Match.Kind.PRACTICE, opponent=name, role=role)
    return start_match(agent, request, [opponent] if opponent else []).match


def play_setup_again(seat: Seat) -> Match:
    assert seat.agent
    return start_match(seat.agent, setup_request(seat.match)).match


def next_to_beat(agent: Agent) -> dict[str, str]:
    """By game: the easiest house agent that has not yet lost a match that this agent won.

    A win that the aim counts as a draw beats nobody.
    """
    wins = agent.seats.filter(outcome=Outcome.WIN, moved=True)
    losers = (
        Seat.objects.filter(match__in=wins.values("match"), outcome=Outcome.LOSS)
        .outside_lab()
        .order_by()
        .values_list("match__game_key", "name", "match__agreed")
        .distinct()
    )
    beaten = {
        (key, name)
        for key, name, agreed in losers
        if load_game(key).aim.counts_as(Outcome.WIN, agreed) == Outcome.WIN
    }
    left = {g.key: [n for n in easiest_first(g) if (g.key, n) not in beaten] for g in all_games()}
    return {key: names[0] for key, names in left.items() if names}
