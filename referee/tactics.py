"""Which of a playbook's habits apply to one move, and which of them has the last word."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from referee.conditions import Condition, Facts
from referee.habits import Habit, Habits
from referee.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Tactics:
    """Habits as the vocabulary restates them. The more conditions, the earlier; then the newer."""

    habits: tuple[Habit, ...]

    def __iter__(self) -> Iterator[Habit]:
        return iter(self.habits)

    def __contains__(self, key: str) -> bool:
        return self.first(key) is not None

    def first(self, *keys: str) -> Habit | None:
        """The strongest of these orders that has no target."""
        for habit in self.habits:
            if habit.key in keys and not habit.target:
                return habit
        return None

    def aimed(self, *keys: str) -> list[Habit]:
        return [habit for habit in self.habits if habit.key in keys and habit.target]


@lru_cache(maxsize=4096)
def restated(vocabulary: Vocabulary, habit: Habit) -> Habit:
    return vocabulary.restate(habit)


def as_read(vocabulary: Vocabulary, habits: Habits, habit: Habit) -> Habit:
    """The one of these that was restated as `habit`."""
    return next(each for each in habits.values() if restated(vocabulary, each) == habit)


def are_opposite(vocabulary: Vocabulary, one: Habit, other: Habit) -> bool:
    if (one.target, one.text.casefold()) != (other.target, other.text.casefold()):
        return False
    opposites = vocabulary.order_of(one).opposite, vocabulary.order_of(other).opposite
    return other.key == opposites[0] or one.key == opposites[1]


def in_force(vocabulary: Vocabulary, habits: Habits, facts: Facts) -> Tactics:
    every, conditions = _restated_together(vocabulary, tuple(habits.values()))
    return _given(vocabulary, every, frozenset(c for c in conditions if not c.holds(facts)))


def surely_in_force(vocabulary: Vocabulary, habits: Habits, facts: Facts) -> list[Habit]:
    """For a review, which lacks some facts: the habits that held, whatever those were."""
    every, conditions = _restated_together(vocabulary, tuple(habits.values()))
    failed = frozenset(c for c in conditions if c.fact in facts and not c.holds(facts))
    possible = _given(vocabulary, every, failed).habits
    return [
        habit
        for rank, habit in enumerate(possible)
        if all(each.fact in facts for each in habit.when)
        and not any(
            vocabulary.clash(h, habit) or vocabulary.clash(habit, h) for h in possible[:rank]
        )
    ]


@lru_cache(maxsize=1024)
def _restated_together(
    vocabulary: Vocabulary, habits: tuple[Habit, ...]
) -> tuple[tuple[Habit, ...], frozenset[Condition]]:
    """With every condition that any of them has."""
    every = tuple(restated(vocabulary, habit) for habit in habits)
    return every, frozenset(each for habit in every for each in habit.when)


@lru_cache(maxsize=4096)
def _given(
    vocabulary: Vocabulary, habits: tuple[Habit, ...], failed: frozenset[Condition]
) -> Tactics:
    holding = (habit for habit in habits if failed.isdisjoint(habit.when))
    kept: list[Habit] = []
    for habit in sorted(holding, key=lambda habit: len(habit.when))[::-1]:
        if not any(are_opposite(vocabulary, habit, stronger) for stronger in kept):
            kept.append(habit)
    return Tactics(tuple(kept))
