"""A drawing of a match: named parts, whose values change as its events are told."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from referee.events import NOT_TOLD, Event
from referee.shapes import JsonObject, Names, Seat

LONGEST_LABEL = 11
MARKED = "marked_as_bluff"

Value: TypeAlias = str | int


@dataclass
class Stage:
    """What a game's template draws. A part is "" until it is set."""

    names: Names
    fixed: JsonObject = field(default_factory=dict)
    """What the template needs that never changes. With "papers", the match's page also includes
    the game's `papers.html`, for what is too long to draw."""
    changes: dict[str, dict[int, Value]] = field(default_factory=dict)
    """Each part's new values, by the index of the event that brings them."""
    now: int = 0
    _values: dict[str, Value] = field(default_factory=dict, init=False)

    @property
    def seats(self) -> range:
        return range(len(self.names))

    def follow(self, events: Sequence[Event]) -> Iterator[Event]:
        """Yield each move and piece of news to be drawn, with its mover lit."""
        for self.now, event in enumerate(events):
            if event.kind not in NOT_TOLD:
                for seat in self.seats:
                    self.set("lit", "on" if seat == event.seat else "", seat)
                yield event

    def get(self, part: str, of: Seat | str = "") -> Value:
        return self._values.get(f"{part}{of}", "")

    def set(self, part: str, value: Value, of: Seat | str = "") -> None:
        """Change a part. Where each seat or item has one, `of` says whose."""
        if value != self._values.get(key := f"{part}{of}", ""):
            self.changes.setdefault(key, {})[self.now] = self._values[key] = value

    def clear(self, *parts: str) -> None:
        """Empty those parts at every seat."""
        for part in parts:
            for seat in self.seats:
                self.set(part, "", seat)


def with_bluffs(
    events: Sequence[Event], bluffs: Collection[tuple[int, Seat | None]]
) -> list[Event]:
    """Return the events with those moves, by step and seat, marked to be drawn as bluffs."""
    return [
        replace(e, data=e.data | {MARKED: True}) if (e.step, e.seat) in bluffs else e
        for e in events
    ]


def is_bluff(event: Event) -> bool:
    return MARKED in event.data


def placed(x: float, y: float, scale: float = 1) -> str:
    """Return the value of a part that moves: an SVG transform that is also valid in CSS."""
    return f"matrix({scale:.2g},0,0,{scale:.2g},{x:.0f},{y:.0f})"


def label(name: str, longest: int = LONGEST_LABEL) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1].rstrip()}…"
