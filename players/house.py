"""The house agents of every game, and who sits where."""

from collections.abc import Mapping

from players.turn import Texts
from referee.catalog import all_games
from referee.chance import Chance
from referee.game import Game
from referee.position import Position
from referee.shapes import Seat

HOUSE_AGENTS = {agent.name: agent for game in all_games() for agent in game.house_agents}
PERSONAS = {name: agent.persona for name, agent in HOUSE_AGENTS.items()}

GENERAL_PLAYBOOK = "Answer what was just said, and stay in character even where it costs me."


def house_texts(game: Game, name: str) -> Texts:
    return Texts(PERSONAS[name], GENERAL_PLAYBOOK, game.house_playbooks[name])


def draw_opponents(game: Game, chance: Chance, count: int) -> list[str]:
    return chance.shuffled(game.house_playbooks, "opponents")[:count]


def seat_house_agents(game: Game, position: Position, placed: Mapping[Seat, str]) -> list[str]:
    """Return the name at every seat, with house agents drawn by the seed in the free ones."""
    drawn = draw_opponents(game, position.chance, len(game.house_playbooks))
    spare = (name for name in drawn if name not in placed.values())
    return [placed.get(seat) or next(spare) for seat in position.seats]
