"""Events as a reader meets them: each move with its message, its thought and its cause."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.events import DEFAULTED, THOUGHT, Event
from referee.game import Game
from referee.shapes import Names


@dataclass(frozen=True, slots=True)
class Moment:
    event: Event
    sentence: str
    name: str
    """Of the seat that moved, if one did."""
    thought: str
    cause: str
    """Why the default move was played, if it was."""

    @property
    def say(self) -> str:
        return self.event.say

    @property
    def anchor(self) -> str:
        """The same in every view, so that a link to a move works for anyone."""
        return move_anchor(self.event.step, self.event.seat)


def move_anchor(step: int, seat: int | None) -> str:
    return "" if seat is None else f"move-{step}-{seat}"


def moments(game: Game, events: Sequence[Event], names: Names) -> list[Moment]:
    """`events` have been through the view filter already."""
    thoughts = {(e.step, e.seat): e["think"] for e in events if e.kind == THOUGHT}
    causes = {(e.step, e.seat): e["cause"] for e in events if e.kind == DEFAULTED}
    return [
        Moment(
            event,
            game.describe(event, names),
            "" if event.seat is None else names[event.seat],
            thoughts.get((event.step, event.seat), ""),
            causes.get((event.step, event.seat), ""),
        )
        for event in events
        if event.kind not in (THOUGHT, DEFAULTED)
    ]
