"""Who sits where in a pair."""

from players.seating import table_with_house
from players.table import Table
from players.turn import Texts
from referee.game import Game
from referee.position import Position
from referee.shapes import Seat


def sides(opening: Position) -> tuple[Seat, ...]:
    """The seats that each version plays. Two seats make a scenario with two sides to try."""
    return (0, 1) if len(opening.seats) == 2 else (0,)


def seated(game: Game, opening: Position, seat: Seat, name: str, texts: Texts) -> Table:
    """The agent at `seat`, among the house agents that the seed draws."""
    return table_with_house(game, opening, {seat: (name, texts)})
