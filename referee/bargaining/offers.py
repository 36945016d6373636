"""A game's matches as offers of packages, for a debrief that knows no game's events."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from referee.bargaining.scenario import Package, Scenario
from referee.events import Event
from referee.shapes import Seat, Setup

MOVES = ("propose", "speak", "accept", "walk")


class Offer(NamedTuple):
    seat: Seat
    package: Package


@dataclass(frozen=True)
class Bargaining:
    scenario: Callable[[Setup], Scenario]
    offers: Callable[[Sequence[Event]], list[Offer]]
    """List the proposals among a match's public events, oldest first."""

    def agreement(self, events: Sequence[Event]) -> Package | None:
        """Return the package that was accepted, if any: the other side's last offer."""
        accepted = next((event for event in events if event.kind == "accept"), None)
        if accepted is None:
            return None
        return [offer.package for offer in self.offers(events) if offer.seat != accepted.seat][-1]
