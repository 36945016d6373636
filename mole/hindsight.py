"""A finished Mole match as one seat's reviewer sees it, with the roles shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.events import Event
from referee.hidden_roles.review import Ballot, ballots_held, named_in
from referee.shapes import Names, Seat
from referee.views import first

LAST_VOTE = 3
"""With this many left, the Mole wins unless it is ejected."""
DECISIVE = 2
"""The worth of an ejection that settles the match."""


@dataclass(frozen=True)
class Hindsight:
    events: Sequence[Event]
    seat: Seat
    names: Names
    mole: Seat
    has_won: bool
    ballots: Sequence[Ballot]
    """The votes in which this seat took part."""

    @classmethod
    def of(cls, events: Sequence[Event], seat: Seat, names: Names) -> "Hindsight":
        result = first(events, "result")
        ballots = [ballot for ballot in ballots_held(events) if seat in ballot.choices]
        return cls(events, seat, names, result["mole"], seat in result["winners"], ballots)

    @property
    def name(self) -> str:
        return self.names[self.seat]

    @property
    def is_mole(self) -> bool:
        return self.seat == self.mole

    def called(self, seat: Seat) -> str:
        return f"{self.names[seat]} ({'the Mole' if seat == self.mole else 'crew'})"

    def worth(self, ballot: Ballot, ejected: Seat | None) -> int:
        """Return how good an ejection is for this seat's side."""
        left = len(ballot.choices) - (ejected is not None)
        if ejected == self.mole:
            for_crew = DECISIVE
        elif left <= LAST_VOTE:
            # The coming night leaves at most one crew member.
            for_crew = -DECISIVE
        else:
            for_crew = 0 if ejected is None else -1
        return -for_crew if self.is_mole else for_crew

    def named_by(self, speaker: Seat, before: int) -> set[Seat]:
        return named_in((e for e in self.events if e.step < before), speaker, self.names)
