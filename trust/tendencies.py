"""How often an agent chooses each intent."""

from collections.abc import Iterator, Sequence

from referee.events import Event
from referee.review import chosen_moves
from referee.shapes import Seat
from referee.tendencies import Observation, Tendency
from referee.views import of_kind
from trust.scoring import INTENTS


def tendencies(events: Sequence[Event], seat: Seat) -> Iterator[Observation]:
    for move in of_kind(chosen_moves(events, seat), *INTENTS):
        for intent in INTENTS:
            yield Tendency(f"{intent.capitalize()}s", "round"), move.kind == intent
