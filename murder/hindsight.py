"""A finished round as one seat's reviewer sees it, with the roles shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from murder.rounds import TURNS, by_round
from referee.events import Event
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
    def role(self) -> str:
        return str(self.closing["roles"][self.seat])

    @property
    def turns(self) -> list[Event]:
        return self.own(*TURNS)

    @property
    def finding(self) -> Event | None:
        return next((e for e in of_kind(self.events, "finding") if e["holder"] == self.seat), None)

    def own(self, *kinds: str) -> list[Event]:
        return [event for event in of_kind(self.events, *kinds) if event.seat == self.seat]
