"""Which of a playbook's tactics apply to one move, and which of them has the last word."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from referee.bots.conditions import Condition, Facts
from referee.bots.tactics import Extent, Tactic, Tactics
from referee.bots.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class ActiveTactics:
    """The restated tactics that apply now: those with most conditions first, then the newest."""

    in_order: tuple[Tactic, ...]

    def __iter__(self) -> Iterator[Tactic]:
        return iter(self.in_order)

    def __contains__(self, key: str) -> bool:
        return self.first(key) is not None

    def first(self, *keys: str) -> Tactic | None:
        """Return the strongest tactic with one of these keys and no target."""
        for tactic in self.in_order:
            if tactic.key in keys and not tactic.target:
                return tactic
        return None

    def aimed(self, *keys: str) -> list[Tactic]:
        return [tactic for tactic in self.in_order if tactic.key in keys and tactic.target]


@lru_cache(maxsize=4096)
def restated(vocabulary: Vocabulary, tactic: Tactic) -> Tactic:
    return vocabulary.restate(tactic)


def as_read(vocabulary: Vocabulary, tactics: Tactics, tactic: Tactic) -> Tactic:
    """Return the playbook's own tactic that was restated as `tactic`."""
    return next(each for each in tactics.values() if restated(vocabulary, each) == tactic)


def are_opposite(vocabulary: Vocabulary, one: Tactic, other: Tactic) -> bool:
    if one.aim != other.aim:
        return False
    opposites = vocabulary.order_of(one).opposite, vocabulary.order_of(other).opposite
    return other.key == opposites[0] or one.key == opposites[1]


def overrules(vocabulary: Vocabulary, one: Tactic, other: Tactic, *, is_stronger: bool) -> Extent:
    """Return how far one restated tactic beats another, on a move to which both apply."""
    choice = vocabulary.order_of(one).choice
    are_rivals = bool(choice) and choice == vocabulary.order_of(other).choice
    if are_rivals or are_opposite(vocabulary, one, other):
        return Extent.whole(is_stronger and (one.key, one.number) != (other.key, other.number))
    return vocabulary.overrules(one, other, is_stronger)


def in_force(vocabulary: Vocabulary, tactics: Tactics, facts: Facts) -> ActiveTactics:
    every, conditions = _restated_together(vocabulary, tuple(tactics.values()))
    return _given(vocabulary, every, frozenset(c for c in conditions if not c.holds(facts)))


def surely_in_force(vocabulary: Vocabulary, tactics: Tactics, facts: Facts) -> list[Tactic]:
    """Return the tactics that held whatever the missing facts were. A review lacks some facts."""
    every, conditions = _restated_together(vocabulary, tuple(tactics.values()))
    failed = frozenset(c for c in conditions if c.fact in facts and not c.holds(facts))
    possible = _given(vocabulary, every, failed).in_order
    return [
        tactic
        for rank, tactic in enumerate(possible)
        if all(each.fact in facts for each in tactic.when)
        and not any(
            overrules(vocabulary, each, tactic, is_stronger=place < rank)
            for place, each in enumerate(possible)
        )
    ]


@lru_cache(maxsize=1024)
def _restated_together(
    vocabulary: Vocabulary, tactics: tuple[Tactic, ...]
) -> tuple[tuple[Tactic, ...], frozenset[Condition]]:
    """Return the tactics restated, and every condition that any of them has."""
    every = tuple(restated(vocabulary, tactic) for tactic in tactics)
    return every, frozenset(each for tactic in every for each in tactic.when)


@lru_cache(maxsize=4096)
def _given(
    vocabulary: Vocabulary, tactics: tuple[Tactic, ...], failed: frozenset[Condition]
) -> ActiveTactics:
    holding = (tactic for tactic in tactics if failed.isdisjoint(tactic.when))
    kept: list[Tactic] = []
    for tactic in sorted(holding, key=lambda tactic: len(tactic.when))[::-1]:
        if not any(are_opposite(vocabulary, tactic, stronger) for stronger in kept):
            kept.append(tactic)
    return ActiveTactics(tuple(kept))
