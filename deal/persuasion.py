"""The bluffs of a Deal, and the moments at which a side changed its mind."""

from collections.abc import Iterator, Sequence

from deal.pile import TYPES
from deal.rules import SEATS
from referee.beliefs import BELIEF, CLAIM, UNKNOWN
from referee.events import BELIEVED, Event
from referee.persuasion import (
    Bluff,
    MindChange,
    Persuasion,
    heard_between,
    messages_heard,
    stated_beliefs,
)
from referee.shapes import Seat
from referee.views import of_kind


def persuasion(events: Sequence[Event]) -> Persuasion:
    changes = (change for seat in SEATS for change in _changes(events, seat))
    return Persuasion(tuple(_bluffs(events)), tuple(sorted(changes, key=lambda each: each.step)))


def _bluffs(events: Sequence[Event]) -> Iterator[Bluff]:
    """Yield each claim that was heard, to want a type that is worth nothing to its speaker."""
    values = {event["holder"]: event["values"] for event in of_kind(events, "values")}
    for step, seat in messages_heard(events):
        stated = (e for e in of_kind(events, BELIEVED) if e.step == step)
        claim = next((event.data.get(CLAIM) for event in stated), None)
        if claim and not values[seat][TYPES.index(claim)]:
            agrees = {e.step: e[BELIEF] == claim for e in stated_beliefs(events, 1 - seat)}
            before = [agreed for at, agreed in agrees.items() if at < step]
            worked = next((agreed for at, agreed in agrees.items() if at > step), None)
            yield Bluff(seat, step, worked, claim, any(before[-1:]))


def _changes(events: Sequence[Event], seat: Seat) -> Iterator[MindChange]:
    before, since = UNKNOWN, 0
    for event in stated_beliefs(events, seat):
        if event[BELIEF] != before:
            heard = heard_between(events, seat, since, event.step)
            yield MindChange(seat, event.step, 1 - seat, before, event[BELIEF], heard)
        before, since = event[BELIEF], event.step
