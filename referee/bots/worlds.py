"""The matches that a seat cannot tell from its own. See docs/developers/methods.md."""

from bisect import bisect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from referee.chance import Chance
from referee.events import INWARD, Event
from referee.position import Position
from referee.shapes import Names, Seat
from referee.views import View

# Steps of this size round a circle spread evenly, however early they stop.
GOLDEN_RATIO = (5**0.5 - 1) / 2
UNLIKELY = 0.05
"""The weight of secrets under which what was seen is possible, but makes little sense."""


@dataclass(frozen=True)
class Secrets:
    """How a game draws its secrets again."""

    possible: Callable[[View], Mapping[Any, float]]
    """All that the others may be hiding, each with a weight for how likely it is."""
    suppose: Callable[[Any, View, Any, Chance], tuple[Any, list[Event]]]
    """The state with one of those in place of all that the view lacks, and the events by which
    the other seats would know it."""


NO_SECRETS = Secrets(lambda view: {None: 1}, lambda state, view, secret, chance: (state, []))


class Worlds:
    """The positions that a seat might be in, by number. Each has secrets and luck of its own."""

    def __init__(self, secrets: Secrets, position: Position, seat: Seat, names: Names) -> None:
        seen = position.view(seat, names).events
        self._view = View(seat, names, tuple(event for event in seen if event.kind not in INWARD))
        self._secrets, self._position = secrets, position
        weights = secrets.possible(self._view)
        self._possible, self._ends = list(weights), list(accumulate(weights.values()))

    def __getitem__(self, number: int) -> Position:
        real, chance = self._position, Chance(number).branch("world")
        spot = (0.5 + number * GOLDEN_RATIO) % 1 * self._ends[-1]
        secret = self._possible[bisect(self._ends, spot)]
        state, hidden = self._secrets.suppose(real.state, self._view, secret, chance)
        events = tuple(sorted((*self._view.events, *hidden), key=lambda event: event.step))
        asks = real.rules.asks(state)
        return Position(real.rules, chance, real.setup, state, real.step, asks, events)
