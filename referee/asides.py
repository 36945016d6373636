"""What a replay says about talk. See docs/coaches/reviews.md."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.beliefs import BELIEF
from referee.events import Event
from referee.persuasion import admitted_bluffs, chief_suspect, stated_beliefs
from referee.shapes import Names, Seat


@dataclass(frozen=True)
class Aside:
    """What the replay shows of a mover's mind: a bluff, or a belief that has just changed."""

    step: int
    seat: Seat
    text: str = ""
    is_bluff: bool = False
    about: Seat | None = None
    """The seat that the belief is about."""


def asides_at_a_table(events: Sequence[Event], names: Names) -> Iterator[Aside]:
    """Yield each bluff, and each move at which a seat has a new chief suspect."""
    yield from (Aside(step, seat, is_bluff=True) for step, seat in admitted_bluffs(events))
    for seat in range(len(names)):
        latest = None
        for event in stated_beliefs(events, seat):
            if (suspect := chief_suspect(event)) is not None and suspect != latest:
                latest, degree = suspect, event[BELIEF][str(suspect)]
                text = f"Now suspects {names[suspect]} most: {degree:.0%}."
                yield Aside(event.step, seat, text, about=suspect)
