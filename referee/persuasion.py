"""What talk did in a finished match: its bluffs, and the moments at which a mind changed.

Both come from the beliefs that the moves stated, so they need no model and no bot.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from referee.beliefs import BELIEF, BLUFFING
from referee.events import BELIEVED, Event
from referee.shapes import Seat
from referee.views import of_kind

LEAST_SHIFT = 0.2
"""The smallest change in a suspicion that counts as a change of mind."""


@dataclass(frozen=True)
class MindChange:
    listener: Seat
    step: int
    """The listener's move that showed the change."""
    about: Seat
    before: str | float
    after: str | float
    """In Deal, the type that `about` is thought to value most. At a table, a suspicion of it."""
    heard: tuple[Event, ...]
    """The others' messages since the listener's last belief."""


@dataclass(frozen=True)
class Bluff:
    seat: Seat
    step: int
    worked: bool | None
    """None if no listener stated a belief after it."""
    claim: str = ""
    """In Deal, the type that the message said was wanted."""


@dataclass(frozen=True)
class Persuasion:
    bluffs: tuple[Bluff, ...] = ()
    changes: tuple[MindChange, ...] = ()


def stated_beliefs(events: Sequence[Event], seat: Seat) -> list[Event]:
    return [e for e in of_kind(events, BELIEVED) if e.seat == seat and BELIEF in e.data]


def heard_between(events: Sequence[Event], seat: Seat, start: int, end: int) -> tuple[Event, ...]:
    """Return the messages that a seat heard after its move at `start` and before that at `end`."""
    return tuple(e for e in events if e.say and e.seat != seat and start <= e.step < end)


def at_a_table(events: Sequence[Event]) -> Persuasion:
    """Return the persuasion in a game whose beliefs are suspicions of each player."""
    seats = sorted({e.seat for e in of_kind(events, BELIEVED) if e.seat is not None})
    changes = (change for seat in seats for change in _shifts(events, seat))
    bluffs = (
        Bluff(e.seat, e.step, _kept_suspicion_off(events, seats, e))
        for e in of_kind(events, BELIEVED)
        if e.seat is not None and e.data.get(BLUFFING)
    )
    return Persuasion(tuple(bluffs), tuple(sorted(changes, key=lambda change: change.step)))


def _shifts(events: Sequence[Event], seat: Seat) -> Iterator[MindChange]:
    for earlier, later in pairwise(stated_beliefs(events, seat)):
        for about, after in later[BELIEF].items():
            before = earlier[BELIEF].get(about, after)
            if round(abs(after - before), 2) >= LEAST_SHIFT:
                heard = heard_between(events, seat, earlier.step, later.step)
                yield MindChange(seat, later.step, int(about), before, after, heard)


def _kept_suspicion_off(events: Sequence[Event], seats: list[Seat], bluff: Event) -> bool | None:
    """Return whether most listeners next suspected someone else at least as much as the bluffer."""
    bluffer, verdicts = str(bluff.seat), []
    for seat in seats:
        later = [e[BELIEF] for e in stated_beliefs(events, seat) if e.step > bluff.step]
        if later and bluffer in (belief := later[0]):
            verdicts.append(any(belief[s] >= belief[bluffer] for s in belief if s != bluffer))
    return 2 * sum(verdicts) > len(verdicts) if verdicts else None
