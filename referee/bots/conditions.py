"""When a tactic applies: a range of one fact about the match."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

UNLIMITED = 9999
TIME = "time"
"""The fact that counts a game's moves, days or rounds."""

Facts: TypeAlias = Mapping[str, int]
"""What a seat knows as it moves. Yes is 1 and no is 0. A fact that has no value is left out."""


class LazyFacts(Mapping[str, int]):
    """Facts that are worked out only when asked for, since most playbooks ask for few or none."""

    def __init__(self, getters: Mapping[str, Callable[[], int]], known: Facts) -> None:
        self._getters, self._known = getters, dict(known)

    def __getitem__(self, fact: str) -> int:
        if fact not in self._known:
            self._known[fact] = self._getters[fact]()
        return self._known[fact]

    def __iter__(self) -> Iterator[str]:
        return iter({**self._known, **self._getters})

    def __len__(self) -> int:
        return len({**self._known, **self._getters})


@dataclass(frozen=True, slots=True, order=True)
class Condition:
    fact: str
    low: int = 1
    high: int = UNLIMITED

    def holds(self, facts: Facts) -> bool:
        value = facts.get(self.fact)
        return value is not None and self.low <= value <= self.high

    def opposites(self) -> list["Condition"]:
        """Return the ranges on either side of this one."""
        sides = (self.fact, 0, self.low - 1), (self.fact, self.high + 1, UNLIMITED)
        return [Condition(fact, low, high) for fact, low, high in sides if low <= high]


def lacking(fact: str) -> Condition:
    return Condition(fact, 0, 0)


def combined(conditions: Iterable[Condition]) -> tuple[Condition, ...] | None:
    """Merge conditions into one range for each fact. Return None if they can never all hold."""
    ranges: dict[str, Condition] = {}
    for each in conditions:
        other = ranges.get(each.fact, each)
        ranges[each.fact] = Condition(
            each.fact, max(each.low, other.low), min(each.high, other.high)
        )
    if any(each.low > each.high for each in ranges.values()):
        return None
    return tuple(sorted(ranges.values()))
