"""Who sits where in a pair."""

from players.seating import table_with_house
from players.table import Table
from players.turn import Texts
from referee.game import Game
from referee.position import Position
from referee.shapes import Seat


def sides(opening: Position) -> tuple[Seat, ...]:
    """Return the seats that each version plays: both in a game for two, or else the first."""
    return (0, 1) if len(opening.seats) == 2 else (0,)


def seated(
    game: Game, opening: Position, seat: Seat, name: str, texts: Texts, against: str | None = None
) -> Table:
    """Return a table with the agent at `seat`, among `against` and others that the seed draws."""
    return table_with_house(game, opening, {seat: (name, texts)}, against)
