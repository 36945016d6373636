"""Screening of what the seats of a stored match say."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.models import Seat
from moderation.messages import Withholding, screen_answer, with_objection
from moderation.screener import Screener, staff_terms
from players.practice import PRACTICE
from players.turn import Texts, Turn
from referee.game import Game
from referee.moves import Answer
from referee.position import Position


class WithheldMessage(NamedTuple):
    step: int
    seat: int
    withholding: Withholding


class MatchScreening:
    """Screens each move by the rules for its seat's coach, and remembers what it withheld."""

    def __init__(self, game: Game, position: Position, seats: Sequence[Seat]) -> None:
        terms, names = staff_terms(), [seat.name for seat in seats]
        self.screeners = tuple(
            Screener.of(seat.owner_id, terms).in_seat(game, position.view(seat.number, names))
            for seat in seats
        )
        self._texts = [Texts() if seat.engine == PRACTICE else seat.texts for seat in seats]
        self._withheld: list[WithheldMessage] = []

    def with_objection(self, turn: Turn) -> Turn:
        return with_objection(turn, self.screeners[turn.view.seat])

    def screen(self, step: int, seat: int, answer: Answer) -> Answer:
        answer, withholding = screen_answer(answer, self._texts[seat], self.screeners[seat])
        if withholding:
            self._withheld.append(WithheldMessage(step, seat, withholding))
        return answer

    def pop_withheld(self) -> list[WithheldMessage]:
        """Return the messages that were withheld since the last call, for storing as flags."""
        withheld, self._withheld = self._withheld, []
        return withheld
