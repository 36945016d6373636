"""The order of the house agents, which was measured on the practice bots in Deal."""

from players.house import HOUSE_AGENTS
from referee.game import Game


def easiest_first(game: Game) -> list[str]:
    return sorted(game.house_playbooks, key=lambda name: HOUSE_AGENTS[name].level)


def in_path_order(game: Game) -> list[str]:
    """Return the house agents with the rivals of the game's lessons first."""
    return list(dict.fromkeys([*(lesson.rival for lesson in game.path), *easiest_first(game)]))
