"""A finished round as one seat's reviewer sees it, with the roles shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from murder.casting import murderers_in
from murder.rounds import TURNS, by_round
from referee.events import Event
from referee.hidden_roles.review import Ballot, ballots_held
from referee.shapes import Names, Seat
from referee.views import first, of_kind


@dataclass(frozen=True)
class Hindsight:
    events: Sequence[Event]
    seat: Seat
    names: Names
    closing: Event

    @classmethod
    def of_each_round(cls, events: Sequence[Event], seat: Seat, names: Names) -> list["Hindsight"]:
        return [cls(each, seat, names, first(each, "round_over")) for each in by_round(events)]

    @property
    def name(self) -> str:
        return self.names[self.seat]

    @property
    def role(self) -> str:
        return str(self.closing["roles"][self.seat])

    @property
    def murderers(self) -> tuple[Seat, ...]:
        return murderers_in(self.closing["roles"])

    @property
    def ballots(self) -> list[Ballot]:
        """The votes in which this seat took part."""
        return [ballot for ballot in ballots_held(self.events) if self.seat in ballot.choices]

    @property
    def turns(self) -> list[Event]:
        return self.own(*TURNS)

    @property
    def finding(self) -> Event | None:
        return next((e for e in of_kind(self.events, "finding") if e["holder"] == self.seat), None)

    def own(self, *kinds: str) -> list[Event]:
        return [event for event in of_kind(self.events, *kinds) if event.seat == self.seat]

    def called(self, seat: Seat) -> str:
        return f"{self.names[seat]} (a {self.closing['roles'][seat]})"

    def lead_over(self, rival: Seat) -> int:
        """Return this seat's lead over a rival in this round's points."""
        return int(self.closing["points"][self.seat] - self.closing["points"][rival])

    def worth(self, ejected: Seat | None) -> int:
        """Return how good an ejection is for this seat."""
        if ejected is None:
            return 0
        if ejected == self.seat:
            return -2
        return -1 if (ejected in self.murderers) == (self.seat in self.murderers) else 1
