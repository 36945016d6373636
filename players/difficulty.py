"""How hard each house agent is to beat, in words."""

from players.house import HOUSE_AGENTS
from referee.game import Game
from referee.house import Level

LEVELS = tuple(level.name.capitalize() for level in Level)


def difficulty(name: str) -> str:
    return LEVELS[HOUSE_AGENTS[name].level]


def easiest_first(game: Game) -> list[str]:
    return sorted(game.house_playbooks, key=lambda name: HOUSE_AGENTS[name].level)
