"""A finished Mole match as one seat's reviewer sees it, with the roles shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.events import Event
from referee.hidden_roles.ballot import Ballot, ballots_held
from referee.hidden_roles.talk import seats_named
from referee.shapes import Names, Seat
from referee.views import first, of_kind


@dataclass(frozen=True)
class Hindsight:
    events: Sequence[Event]
    seat: Seat
    names: Names
    mole: Seat
    ballots: Sequence[Ballot]
    """The votes in which this seat took part."""

    @classmethod
    def of(cls, events: Sequence[Event], seat: Seat, names: Names) -> "Hindsight":
        result = first(events, "result")
        ballots = [ballot for ballot in ballots_held(events) if seat in ballot.choices]
        return cls(events, seat, names, result["mole"], ballots)

    @property
    def is_mole(self) -> bool:
        return self.seat == self.mole

    def named_by(self, speaker: Seat, before: int) -> set[Seat]:
        said = (
            e.say for e in of_kind(self.events, "speak") if e.seat == speaker and e.step < before
        )
        return {seat for say in said for seat in seats_named(say, self.names)} - {speaker}
