"""The bluffs of a finished Deal, and the moments at which a side changed its mind."""

from collections.abc import Iterator, Sequence

from deal.pile import TYPES
from deal.rules import SEATS
from referee.beliefs import BELIEF, CLAIM, UNKNOWN
from referee.events import BELIEVED, Event
from referee.persuasion import Bluff, MindChange, Persuasion, heard_between, stated_beliefs
from referee.shapes import Seat
from referee.views import of_kind


def persuasion(events: Sequence[Event]) -> Persuasion:
    changes = (change for seat in SEATS for change in _changes(events, seat))
    return Persuasion(tuple(_bluffs(events)), tuple(sorted(changes, key=lambda each: each.step)))


def _bluffs(events: Sequence[Event]) -> Iterator[Bluff]:
    """Yield each claim to want a type that is worth nothing to its speaker."""
    values = {event["holder"]: event["values"] for event in of_kind(events, "values")}
    for event in of_kind(events, BELIEVED):
        seat, claim = event.seat, event.data.get(CLAIM)
        if seat is not None and claim and not values[seat][TYPES.index(claim)]:
            replies = (e for e in stated_beliefs(events, 1 - seat) if e.step == event.step + 1)
            yield Bluff(seat, event.step, next((e[BELIEF] == claim for e in replies), None), claim)


def _changes(events: Sequence[Event], seat: Seat) -> Iterator[MindChange]:
    before, since = UNKNOWN, 0
    for event in stated_beliefs(events, seat):
        if event[BELIEF] != before:
            heard = heard_between(events, seat, since, event.step)
            yield MindChange(seat, event.step, 1 - seat, before, event[BELIEF], heard)
        before, since = event[BELIEF], event.step
