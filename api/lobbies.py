"""Released names for `api.matchmaking`. Their callers catch a Problem where it raises Busy."""

from agents.models import Agent
from api import matchmaking
from api.matchmaking import Busy, leave, start_due
from api.models import Lobby
from api.problems import as_problem
from matches.models import Match
from referee.game import Format, Game

__all__ = ["join", "leave", "play_the_house", "start_due"]


def join(agent: Agent, game: Game, game_format: Format) -> Lobby:
    try:
        return matchmaking.join(agent, game, game_format)
    except Busy as error:
        raise as_problem(error) from None


def play_the_house(agent: Agent, game: Game, game_format: Format) -> Match:
    try:
        return matchmaking.play_the_house(agent, game, game_format)
    except Busy as error:
        raise as_problem(error) from None
