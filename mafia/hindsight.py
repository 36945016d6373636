"""A finished Mafia match as one seat's reviewer sees it, with the roles shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from mafia.knowledge import Knowledge
from mafia.rules import MAFIA, winning_side
from mafia.words import ROLE_NAMES
from referee.events import Event
from referee.hidden_roles.review import Ballot, ballots_held
from referee.review import chosen_moves
from referee.shapes import Names, Seat
from referee.views import View, first

DECISIVE = 2
"""The worth of an ejection that ends the match."""


@dataclass(frozen=True)
class Hindsight:
    events: Sequence[Event]
    seat: Seat
    names: Names
    roles: Sequence[str]
    moves: Sequence[Event]
    """The moves that this seat chose, with no default among them."""
    ballots: Sequence[Ballot]
    """The votes in which this seat took part."""

    @classmethod
    def of(cls, events: Sequence[Event], seat: Seat, names: Names) -> "Hindsight":
        ballots = [ballot for ballot in ballots_held(events) if seat in ballot.choices]
        roles = first(events, "result")["roles"]
        return cls(events, seat, names, roles, chosen_moves(events, seat), ballots)

    @property
    def name(self) -> str:
        return self.names[self.seat]

    @property
    def role(self) -> str:
        return self.roles[self.seat]

    @property
    def mafia(self) -> list[Seat]:
        return [seat for seat, role in enumerate(self.roles) if role == MAFIA]

    def called(self, seat: Seat) -> str:
        return f"{self.names[seat]} ({ROLE_NAMES[self.roles[seat]]})"

    def known_before(self, step: int) -> Knowledge:
        return Knowledge.of(
            View.of(self.seat, self.names, (e for e in self.events if e.step < step))
        )

    def sides(self, ballot: Ballot, ejected: Seat | None = None) -> tuple[int, int]:
        """Count the mafia and the town that a vote leaves."""
        left = [self.roles[seat] for seat in ballot.choices if seat != ejected]
        return left.count(MAFIA), len(left) - left.count(MAFIA)

    def worth(self, ballot: Ballot, ejected: Seat | None) -> int:
        """Return how good an ejection is for this seat's side."""
        if ejected is None:
            return 0
        size = DECISIVE if winning_side(*self.sides(ballot, ejected)) else 1
        is_ally = (ejected in self.mafia) == (self.role == MAFIA)
        return -size if is_ally else size
