"""What a review of a finished match says, in any game. See docs/coaches/reviews.md."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from referee.bots.tactics import Tactic
from referee.events import DEFAULTED, INWARD, Event
from referee.shapes import JsonObject, Seat
from referee.views import of_kind


class Basis(StrEnum):
    KNOWN = "known"
    """It follows from what the seat could see when it moved."""
    HINDSIGHT = "hindsight"
    """Only later moves or the reveal show it."""


@dataclass(frozen=True)
class Remark:
    kind: str
    step: int
    seat: Seat
    """With `step`, the move that it is about."""
    text: str
    basis: Basis
    is_mistake: bool = False
    """True only where the seat could have known better. Bad luck is never a mistake."""
    instead: JsonObject | None = None
    """The other move of a "would have". Its `then` holds fields of an event that would follow,
    after the next seat's `reply` if there is one."""


@dataclass(frozen=True)
class Slip:
    """A label for a kind of mistake, and a playbook line against it."""

    title: str
    suggestion: str


@dataclass(frozen=True)
class Breach:
    """A move that broke a recognised rule of the seat's own playbook."""

    tactic: Tactic
    step: int
    text: str


@dataclass(frozen=True)
class Review:
    remarks: tuple[Remark, ...]
    """The remarks, in move order."""
    turning_point: Remark | None
    """One of the remarks, or None where nothing that the seat did can be shown to matter."""
    headline: str
    suggestion: str
    """The lesson for its first mistake, if any. It has not been tried, so no page offers it."""


def default_steps(events: Iterable[Event], seat: Seat) -> set[int]:
    return {event.step for event in of_kind(events, DEFAULTED) if event.seat == seat}


def chosen_moves(events: Sequence[Event], seat: Seat) -> list[Event]:
    """Return the seat's moves, less the defaults that stood in for it."""
    defaults = default_steps(events, seat)
    return [e for e in events if e.seat == seat and e.kind not in INWARD and e.step not in defaults]


def in_order(remarks: Iterable[Remark], events: Sequence[Event], seat: Seat) -> tuple[Remark, ...]:
    """Sort remarks by move, and lift the blame from the seat's default moves."""
    defaults = default_steps(events, seat)
    return tuple(
        replace(remark, is_mistake=False, text=f"{remark.text} This was a default move.")
        if remark.seat == seat and remark.step in defaults
        else remark
        for remark in sorted(remarks, key=lambda remark: remark.step)
    )


def never_moved(remarks: tuple[Remark, ...], name: str, *, was_asked: bool) -> Review:
    why = "never gave a move, so defaults stood in" if was_asked else "never got to move"
    return Review(remarks, None, f"{name} {why}. Its playbook had no part in this result.", "")


def lesson_line(remarks: Iterable[Remark | None], lessons: Mapping[str, Slip]) -> str:
    """Return the playbook line for the first mistake among these remarks, if there is one."""
    return next((lessons[r.kind].suggestion for r in remarks if r and r.is_mistake), "")
