"""How an agent tends to bargain."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from deal.pile import worth
from referee.events import Event
from referee.review import chosen_moves
from referee.shapes import Seat
from referee.tendencies import Observation, Tendency
from referee.views import of_kind

OPENING = Tendency("Opens by asking for", "opening", "points")
PACE = Tendency("Then comes down each turn by", "offer", "points")
WALKING = Tendency("Walks away", "match")


def tendencies(events: Sequence[Event], seat: Seat) -> Iterator[Observation]:
    values = next(each["values"] for each in of_kind(events, "values") if each["holder"] == seat)
    moves = chosen_moves(events, seat)
    asks = [worth(move["keep"], values) for move in of_kind(moves, "propose")]
    yield from ((OPENING, ask) for ask in asks[:1])
    yield from ((PACE, earlier - later) for earlier, later in pairwise(asks))
    yield from ((WALKING, move.kind == "walk") for move in moves[-1:])
