"""Practice matches: a chosen opponent or role, or an old match's setup again."""

from agents.models import Agent
from matches.match_request import MatchRequest, setup_request
from matches.models import Match, Seat
from matches.path import progress_of
from matches.start import start_match
from referee.game import Game


def practise(agent: Agent, game: Game, opponent: Agent | None, role: str) -> Match:
    """`role` is one of the game's, or empty for any."""
    name = opponent.name if opponent and opponent.name in game.house_playbooks else ""
    request = MatchRequest(game, Match.Kind.PRACTICE, opponent=name, role=role)
    return start_match(agent, request, [opponent] if opponent else []).match


def play_setup_again(seat: Seat) -> Match:
    assert seat.agent
    return start_match(seat.agent, setup_request(seat.match)).match


def next_to_beat(agent: Agent) -> dict[str, str]:
    """By game, where the path goes on."""
    return {key: each.rival for key, each in progress_of(agent).items() if each.rival}
