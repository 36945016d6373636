"""How an agent tends to play, as anyone could work out from its finished matches."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from referee.events import Event
from referee.phrases import counted
from referee.review import chosen_moves
from referee.shapes import Seat

Observation = tuple["Tendency", float]
Observer = Callable[[Sequence[Event], Seat], Iterable[Observation]]
"""From a match's events, which hold no thoughts and may lack its speeches."""


@dataclass(frozen=True)
class Tendency:
    label: str
    counted_in: str
    """What one observation is, as "vote"."""
    unit: str = "%"
    """With "%", each observation is 0 or 1."""


@dataclass(frozen=True)
class Measured:
    tendency: Tendency
    mean: float
    count: int

    @property
    def value(self) -> str:
        unit = self.tendency.unit
        return f"{self.mean:.0%}" if unit == "%" else f"{self.mean:.1f} {unit}"

    @property
    def basis(self) -> str:
        noun = self.tendency.counted_in
        return counted(self.count, noun, f"{noun}es" if noun.endswith("ch") else f"{noun}s")


def measured(observations: Iterable[Observation]) -> list[Measured]:
    values = defaultdict(list)
    for tendency, value in observations:
        values[tendency].append(value)
    in_order = sorted(values, key=lambda tendency: tendency.label)
    return [Measured(each, fmean(values[each]), len(values[each])) for each in in_order]


def voting(culprit: str, called: str) -> Observer:
    """For a game with hidden roles. `called` is what a player with the role `culprit` is called."""

    def observe(events: Sequence[Event], seat: Seat) -> Iterator[Observation]:
        roles: dict[Seat, str] = {}
        chosen = {move.step for move in chosen_moves(events, seat)}
        for event in events:
            if event.kind == "role":
                roles[event["holder"]] = event["role"]
            elif event.kind in ("vote", "skip") and event.seat == seat and event.step in chosen:
                opening = f"As {roles[seat]},"
                yield Tendency(f"{opening} skips the vote", "vote"), event.kind == "skip"
                if event.kind == "vote" and roles[seat] != culprit:
                    is_right = roles[event["target"]] == culprit
                    yield Tendency(f"{opening} votes for {called}", "vote"), is_right

    return observe
