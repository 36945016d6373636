"""What one seat knows of the round that is being played."""

from collections.abc import Sequence
from dataclasses import dataclass

from murder.rounds import DEATHS, TURNS, by_round
from referee.events import Event
from referee.shapes import Seat
from referee.views import View, first, of_kind


@dataclass(frozen=True)
class Knowledge:
    seat: Seat
    events: Sequence[Event]
    role: str
    partners: Sequence[Seat]
    others: Sequence[Seat]
    """The other living players."""
    finding: Event | None
    discussion: Event
    """The event that opened the latest discussion."""

    @classmethod
    def of(cls, view: View) -> "Knowledge":
        events = by_round(view.events)[-1]
        role = first(events, "role")
        gone = {view.seat, *(death["target"] for death in of_kind(events, *DEATHS))}
        *_, discussion = of_kind(events, "discussion")
        return cls(
            view.seat,
            events,
            role["role"],
            role.data.get("partners", []),
            [seat for seat in range(len(view.names)) if seat not in gone],
            next(of_kind(events, "finding"), None),
            discussion,
        )

    @property
    def cycle(self) -> int:
        return int(self.discussion["cycle"])

    @property
    def turns_taken(self) -> list[Event]:
        """This seat's turns in the latest discussion."""
        turns = of_kind(self.events, *TURNS)
        return [turn for turn in turns if turn.seat == self.seat and self.is_recent(turn)]

    def is_recent(self, event: Event) -> bool:
        return event.step > self.discussion.step
