"""A fixed position between house agents. It tests a model, and holds nothing of any coach's."""

from players.seating import table_with_house
from players.table import Table
from players.turn import Turn
from referee.catalog import INTRO_GAME_KEY, load_game
from referee.game import Game
from referee.position import Position

# Always the same, so that two models can be compared.
SEED = 1


def house_table(game: Game) -> tuple[Table, Position]:
    opening = game.opening(SEED)
    return table_with_house(game, opening), opening


def house_turn() -> Turn:
    table, opening = house_table(load_game(INTRO_GAME_KEY))
    return next(iter(table.turns(opening).values()))
