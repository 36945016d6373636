"""A table in memory, filled up with house agents."""

from collections.abc import Mapping

from players.house import house_texts, seat_house_agents
from players.table import Table
from players.turn import Texts
from referee.game import Game
from referee.position import Position
from referee.shapes import Seat


def table_with_house(
    game: Game,
    position: Position,
    placed: Mapping[Seat, tuple[str, Texts]] | None = None,
    against: str | None = None,
) -> Table:
    """Seat the `placed` names and texts, and house agents in every other seat.

    The house agent `against` takes the first free seat, and the seed draws the rest.
    """
    placed = dict(placed or {})
    if against:
        placed[min(set(position.seats) - set(placed))] = (against, house_texts(game, against))
    names = seat_house_agents(game, position, {seat: name for seat, (name, _) in placed.items()})
    texts = [placed[n][1] if n in placed else house_texts(game, names[n]) for n in position.seats]
    return Table(game, names, texts)
