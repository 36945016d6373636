"""What a game tells of one seat's finished match. See docs/coaches/reviews.md.

It rests on events and stated beliefs alone, so it is the same for every reader and every engine.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from referee.bots.tactics import Tactic
from referee.events import DEFAULTED, INWARD, Event
from referee.shapes import Seat
from referee.views import of_kind

NO_TURNING_POINT = "No one move stands out as the turning point."


@dataclass(frozen=True)
class Fact:
    text: str
    event: Event | None = None
    """The move or news that shows it."""
    quote: str = ""
    """Whole sentences of that move's message, which follow the text."""


@dataclass(frozen=True)
class BetterMove:
    """A move that would have ended this very match at once, and with a better result."""

    fact: Fact
    """Its event is the move that was made instead."""
    action: str
    target: Seat | None = None


@dataclass(frozen=True)
class Story:
    happened: Fact
    """Its event is the turning point, if there was one."""
    why: Sequence[Fact] = ()
    """The weightiest first."""
    better: BetterMove | None = None
    details: Sequence[Fact] = ()


@dataclass(frozen=True)
class Breach:
    """A move that broke a recognised rule of the seat's own playbook."""

    tactic: Tactic
    step: int
    text: str


def default_steps(events: Iterable[Event], seat: Seat) -> set[int]:
    return {event.step for event in of_kind(events, DEFAULTED) if event.seat == seat}


def chosen_moves(events: Sequence[Event], seat: Seat, since: int = 0) -> list[Event]:
    """Return the seat's moves from that step on, less the defaults that stood in for it."""
    defaults = default_steps(events, seat)
    own = (e for e in events if e.seat == seat and e.step >= since)
    return [e for e in own if e.kind not in INWARD and e.step not in defaults]
