"""Events as a reader meets them: each move with its message, its thought and its cause."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.events import DEFAULTED, THOUGHT, Event
from referee.game import Game
from referee.inner import INNER_WORDS, NOTE, SUSPICIONS
from referee.shapes import Names


@dataclass(frozen=True, slots=True)
class Moment:
    event: Event
    sentence: str
    name: str
    """Of the seat that moved, if one did."""
    thought: str
    inner: list[tuple[str, str]]
    """Its plan, emotions, bluff and note."""
    suspicions: list[tuple[str, float]]
    """By name, the most suspected first."""
    cause: str
    """Why the default move was played, if it was."""

    @property
    def say(self) -> str:
        return self.event.say

    @property
    def anchor(self) -> str:
        """The same in every view, so that a link to a move works for anyone."""
        return move_anchor(self.event.step, self.event.seat)

    @property
    def address(self) -> str:
        """For a line that is no move. It too is the same in every view."""
        event = self.event
        about = event.data.get("holder", event.data.get("target", event.seat))
        return f"step-{event.step}-{event.kind}{'' if about is None else f'-{about}'}"


def move_anchor(step: int, seat: int | None) -> str:
    return "" if seat is None else f"move-{step}-{seat}"


def moments(game: Game, events: Sequence[Event], names: Names) -> list[Moment]:
    """`events` have been through the view filter already."""
    minds = {(e.step, e.seat): e.data for e in events if e.kind == THOUGHT}
    causes = {(e.step, e.seat): e["cause"] for e in events if e.kind == DEFAULTED}

    def moment(event: Event) -> Moment:
        mind = minds.get((event.step, event.seat), {})
        suspected = sorted(mind.get(SUSPICIONS, {}).items(), key=lambda pair: -pair[1])
        return Moment(
            event,
            game.describe(event, names),
            "" if event.seat is None else names[event.seat],
            mind.get("think", ""),
            [(name, mind[name]) for name in (*INNER_WORDS, NOTE) if name in mind],
            [(names[int(seat)], degree) for seat, degree in suspected],
            causes.get((event.step, event.seat), ""),
        )

    return [moment(event) for event in events if event.kind not in (THOUGHT, DEFAULTED)]
