"""Which of a playbook's tactics apply to one move, and which of them has the last word."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from referee.bots.conditions import Condition, Facts
from referee.bots.tactics import Tactic, Tactics
from referee.bots.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class ActiveTactics:
    """Tactics as the vocabulary restates them. The more conditions, the earlier; then the newer."""

    in_order: tuple[Tactic, ...]

    def __iter__(self) -> Iterator[Tactic]:
        return iter(self.in_order)

    def __contains__(self, key: str) -> bool:
        return self.first(key) is not None

    def first(self, *keys: str) -> Tactic | None:
        """The strongest of these orders that has no target."""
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
    """The one of these that was restated as `tactic`."""
    return next(each for each in tactics.values() if restated(vocabulary, each) == tactic)


def are_opposite(vocabulary: Vocabulary, one: Tactic, other: Tactic) -> bool:
    if (one.target, one.text.casefold()) != (other.target, other.text.casefold()):
        return False
    opposites = vocabulary.order_of(one).opposite, vocabulary.order_of(other).opposite
    return other.key == opposites[0] or one.key == opposites[1]


def in_force(vocabulary: Vocabulary, tactics: Tactics, facts: Facts) -> ActiveTactics:
    every, conditions = _restated_together(vocabulary, tuple(tactics.values()))
    return _given(vocabulary, every, frozenset(c for c in conditions if not c.holds(facts)))


def surely_in_force(vocabulary: Vocabulary, tactics: Tactics, facts: Facts) -> list[Tactic]:
    """For a review, which lacks some facts: the tactics that held, whatever those were."""
    every, conditions = _restated_together(vocabulary, tuple(tactics.values()))
    failed = frozenset(c for c in conditions if c.fact in facts and not c.holds(facts))
    possible = _given(vocabulary, every, failed).in_order
    return [
        tactic
        for rank, tactic in enumerate(possible)
        if all(each.fact in facts for each in tactic.when)
        and not any(
            vocabulary.clash(h, tactic) or vocabulary.clash(tactic, h) for h in possible[:rank]
        )
    ]


@lru_cache(maxsize=1024)
def _restated_together(
    vocabulary: Vocabulary, tactics: tuple[Tactic, ...]
) -> tuple[tuple[Tactic, ...], frozenset[Condition]]:
    """With every condition that any of them has."""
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
