"""The one filter between events and every prompt, page and download."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from referee.events import EVERYONE, THOUGHT, Event
from referee.shapes import Names, Seat


@dataclass(frozen=True, slots=True)
class Reader:
    """Whose secrets and whose thoughts someone may read. By default, nobody's."""

    secrets: frozenset[Seat] = frozenset()
    thoughts: frozenset[Seat] = frozenset()

    @classmethod
    def at(cls, *seats: Seat) -> "Reader":
        return cls(frozenset(seats), frozenset(seats))

    def may_see(self, event: Event) -> bool:
        if event.kind == THOUGHT:
            return event.seat in self.thoughts
        return event.audience == EVERYONE or not self.secrets.isdisjoint(event.audience)


def visible(events: Iterable[Event], reader: Reader) -> tuple[Event, ...]:
    return tuple(filter(reader.may_see, events))


@dataclass(frozen=True, slots=True)
class View:
    """All that one seat knows."""

    seat: Seat
    names: Names
    events: tuple[Event, ...]

    @classmethod
    def of(cls, seat: Seat, names: Names, events: Iterable[Event]) -> "View":
        return cls(seat, names, visible(events, Reader.at(seat)))


def of_kind(events: Iterable[Event], *kinds: str) -> Iterator[Event]:
    return (event for event in events if event.kind in kinds)


def first(events: Iterable[Event], *kinds: str) -> Event:
    return next(of_kind(events, *kinds))
