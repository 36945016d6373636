"""How an agent tends to negotiate a case."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from case.knowledge import Knowledge
from referee.events import Event
from referee.review import chosen_moves
from referee.shapes import Seat
from referee.tendencies import Observation, Tendency
from referee.views import View, of_kind

OPENING = Tendency("Opens by asking for a share of", "opening")
PACE = Tendency("Then comes down each turn by", "offer")
WALKING = Tendency("Walks away", "match")


def tendencies(events: Sequence[Event], seat: Seat) -> Iterator[Observation]:
    known, moves = Knowledge.of(View.of(seat, (), events)), chosen_moves(events, seat)
    asks = [known.share(move["package"]) for move in of_kind(moves, "propose")]
    yield from ((OPENING, ask) for ask in asks[:1])
    yield from ((PACE, earlier - later) for earlier, later in pairwise(asks))
    yield from ((WALKING, move.kind == "walk") for move in moves[-1:])
