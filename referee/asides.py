"""What a replay says about talk. See docs/coaches/reviews.md."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass

from referee.events import Event
from referee.persuasion import admitted_bluffs
from referee.shapes import Names, Seat


@dataclass(frozen=True)
class Aside:
    """What the replay shows of a mover's mind: the truth beside a bluff, or a changed belief."""

    step: int
    seat: Seat
    text: str
    _: KW_ONLY
    is_bluff: bool = False
    about: Seat | None = None
    """The seat that the belief is about."""
    point: str = ""
    """The sentence of the message that holds the bluff, if one can be told."""
    effects: tuple[Event, ...] = ()
    """The later events that went the bluff's way, if any did."""
    weight: int = 0
    """How much the bluff did, beside the others of its match."""


def admitted_asides(events: Sequence[Event], names: Names) -> Iterator[Aside]:
    """Yield each bluff that its speaker admitted, for a game that has no truth to set beside it."""
    for step, seat in admitted_bluffs(events):
        yield Aside(step, seat, f"{names[seat]} means this to mislead.", is_bluff=True)
