"""Starting a match on a chosen seed, which no page can do."""

from agents.models import Agent
from matches.lineups import Lineup
from matches.models import Match
from matches.start import start_lineup
from referee.game import Format, Game


def start_or_rejoin(
    agent: Agent, game: Game, seed: int, game_format: Format | None = None
) -> Match:
    """Start a plain match against the house, unless the agent is in a match already."""
    return start_lineup(agent, game, lambda: Lineup(game.opening(seed, game_format)))
