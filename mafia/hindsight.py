"""A finished Mafia match as one seat's reviewer sees it, with the roles shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from mafia.knowledge import Knowledge
from referee.events import Event
from referee.hidden_roles.ballot import Ballot, ballots_held
from referee.review import chosen_moves
from referee.shapes import Names, Seat
from referee.views import View, first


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
    def role(self) -> str:
        return self.roles[self.seat]

    def known_before(self, step: int) -> Knowledge:
        return Knowledge.of(
            View.of(self.seat, self.names, (e for e in self.events if e.step < step))
        )
