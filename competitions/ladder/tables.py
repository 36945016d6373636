"""Seating agents of near rating together. No Django, so a bench can seat them as a night does."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Protocol, TypeVar

NEAREST = 40


class Coached(Protocol):
    @property
    def pk(self) -> int: ...

    @property
    def owner_id(self) -> int | None: ...


A = TypeVar("A", bound=Coached)


def choose(agent: A, nearest: Sequence[A], count: int, met: Collection[int]) -> list[A]:
    """Pick up to `count` opponents, one a coach, preferring those not met lately.

    Head to head there are no repeats, since the house is the better opponent then.
    """
    fresh = [other for other in nearest if other.pk not in met]
    repeats = [other for other in nearest if other.pk in met] if count > 1 else []
    by_coach = {agent.owner_id: agent}
    for other in fresh + repeats:
        by_coach.setdefault(other.owner_id, other)
    return list(by_coach.values())[1 : count + 1]


def tables_of(
    by_rating: Sequence[A], size: int, met: defaultdict[int, set[int]]
) -> Iterator[list[A]]:
    """Yield tables that seat every agent once, with its neighbours on the ladder."""
    waiting = list(by_rating)
    while waiting:
        agent = waiting.pop(0)
        others = choose(agent, waiting[:NEAREST], size - 1, met[agent.pk])
        for other in others:
            waiting.remove(other)
        yield [agent, *others]
