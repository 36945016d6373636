"""The votes that a table has held."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from referee.events import Event
from referee.hidden_roles.votes import ejected_by
from referee.shapes import Seat
from referee.views import of_kind


@dataclass(frozen=True)
class Ballot:
    number: int
    step: int
    choices: Mapping[Seat, Seat | None]
    """By voter. None is a skip."""
    since: int
    """The step of the vote before, after which this one's talk began."""

    @property
    def ejected(self) -> Seat | None:
        return ejected_by(self.choices.values())

    @property
    def majority(self) -> float:
        """The share of the votes that went as the result did."""
        return list(self.choices.values()).count(self.ejected) / len(self.choices)

    def ejected_if(self, seat: Seat, choice: Seat | None) -> Seat | None:
        return ejected_by({**self.choices, seat: choice}.values())

    def voters_for(self, target: Seat) -> list[Seat]:
        return [voter for voter, choice in self.choices.items() if choice == target]


def ballots_held(events: Sequence[Event]) -> list[Ballot]:
    held: list[Ballot] = []
    for step, cast in groupby(of_kind(events, "vote", "skip"), key=lambda event: event.step):
        choices = {e.seat: e.data.get("target") for e in cast if e.seat is not None}
        held.append(Ballot(len(held) + 1, step, choices, held[-1].step if held else 0))
    return held
