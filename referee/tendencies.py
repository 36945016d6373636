"""How an agent tends to play, as anyone could work out from its finished matches."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from referee.events import Event
from referee.phrases import counted
from referee.shapes import Seat

Observation = tuple["Tendency", float]
Observer = Callable[[Sequence[Event], Seat], Iterable[Observation]]
"""Observes a seat in a match's events, which hold no thoughts and may lack the speeches."""


@dataclass(frozen=True)
class Tendency:
    label: str
    counted_in: str
    """What one observation is, as "vote"."""
    unit: str = "%"
    """With "%", each observation is a fraction, such as 1 for yes."""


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
