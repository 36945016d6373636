"""Which of a playbook's habits apply to one move, and which of them has the last word."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from referee.conditions import Facts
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
        return next((h for h in self.habits if h.key in keys and not h.target), None)

    def aimed(self, *keys: str) -> list[Habit]:
        return [habit for habit in self.habits if habit.key in keys and habit.target]


@lru_cache(maxsize=4096)
def restated(vocabulary: Vocabulary, habit: Habit) -> Habit:
    return vocabulary.restate(habit)


def are_opposite(vocabulary: Vocabulary, one: Habit, other: Habit) -> bool:
    if (one.target, one.text.casefold()) != (other.target, other.text.casefold()):
        return False
    opposites = vocabulary.order_of(one).opposite, vocabulary.order_of(other).opposite
    return other.key == opposites[0] or one.key == opposites[1]


def in_force(vocabulary: Vocabulary, habits: Habits, facts: Facts) -> Tactics:
    every = (restated(vocabulary, habit) for habit in habits.values())
    return _ranked(vocabulary, (h for h in every if all(each.holds(facts) for each in h.when)))


def surely_in_force(vocabulary: Vocabulary, habits: Habits, facts: Facts) -> list[Habit]:
    """For a review, which lacks some facts: what held whatever those were, as it was read."""
    as_read = {restated(vocabulary, habit): habit for habit in habits.values()}
    possible = (
        habit
        for habit in as_read
        if all(each.holds(facts) for each in habit.when if each.fact in facts)
    )
    kept: list[Habit] = []
    stronger: list[Habit] = []
    for habit in _ranked(vocabulary, possible):
        is_overruled = any(vocabulary.clash(s, habit) or vocabulary.clash(habit, s) for s in stronger)
        if not is_overruled and all(each.fact in facts for each in habit.when):
            kept.append(as_read[habit])
        stronger.append(habit)
    return kept


def _ranked(vocabulary: Vocabulary, habits: Iterable[Habit]) -> Tactics:
    kept: list[Habit] = []
    for habit in reversed(sorted(habits, key=lambda habit: len(habit.when))):
        if not any(are_opposite(vocabulary, habit, stronger) for stronger in kept):
            kept.append(habit)
    return Tactics(tuple(kept))
